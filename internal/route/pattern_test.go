package route

import (
	"strings"
	"testing"

	"google.golang.org/api/compute/v1"
)

func TestParseTemplate(t *testing.T) {
	for template, want := range map[string]string{
		"/a/{b}/*/{c=d/*}/{e=**}.png": "/a/*/*/d/*/**.png",
		"a":                           "", "/{a": "", "/{1}": "", "/{a}/{a}": "", "/{a=}": "", "/**/*": "", "/*/*/*/*/*/*": "", "/{a}{b}": "", "/***": "",
	} {
		var got string
		if parsed, err := ParseTemplate(template); err == nil {
			got = parsed.pattern
		}
		if got != want {
			t.Errorf("%s: got the pattern %q, want %q", template, got, want)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	f.Add("/a/{b}/*/{c=d/*}/{e=**}.png")
	f.Fuzz(func(t *testing.T, s string) {
		m := &routeMatch{PathTemplateMatch: s}
		if _, err := ParseTemplate(s); err != nil || len(s) > maxText || s != strings.ToValidUTF8(s, "") {
			return
		}
		p, sample := newMatch(m), sampleOf(m)
		if p.err != nil || !p.matches(&sample.request) || !strings.HasPrefix(sample.path, p.path.literal) || p.path.compiled().NumSubexp() != len(p.path.template.Variables) {
			t.Errorf("%q does not match its own sample %q: %v", s, sample.path, p.err)
		}
	})
}

func FuzzPathPattern(f *testing.F) {
	f.Add("/a/*", "/a/b")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		if !strings.HasPrefix(pattern, "/") || strings.Contains(strings.TrimSuffix(pattern, "/*"), "*") {
			return
		}
		m := &matcher{PathMatcher: &compute.PathMatcher{PathRules: []*compute.PathRule{{Paths: []string{pattern}}}}}
		m.prepare()
		prefix, isPrefix := strings.CutSuffix(pattern, "*")
		rule, _ := m.pathRuleFor(&request{path: path})
		if want := path == pattern || isPrefix && strings.HasPrefix(path, prefix); want != (rule != nil) {
			t.Errorf("%q against %q: want a match to be %t", pattern, path, want)
		}
	})
}

func FuzzRegex(f *testing.F) {
	f.Add(`^/(a|b)+\b.*`, `(?i)/A/[^/]*`, "/a/b")
	f.Fuzz(func(t *testing.T, a, b, path string) {
		x, y := newMatch(regex(a)), newMatch(regex(b))
		if x.err != nil || y.err != nil || !strings.HasPrefix(path, "/") || strings.Contains(path, "\n") || !y.path.matches(path) {
			return
		}
		if got := relation(x.source, y.source); x.path.matches(path) && got == "avoids" || !x.path.matches(path) && (got == "covers" || got == "equals") {
			t.Errorf("%q %s %q, but not at %q", a, got, b, path)
		}
	})
}
