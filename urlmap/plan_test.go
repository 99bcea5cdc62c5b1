package urlmap

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestPlanGolden(t *testing.T) {
	current := suite.Current(`hostRules: [{hosts: [a.example, b.example], pathMatcher: main}], ` +
		matcherOf(rule(1, "/a"), rule(2, "/b", "service: '~/global/backendServices/old'"), rule(3, "/c")))
	spec := suite.Spec(`hostRules: [{hosts: [b.example], pathMatcher: moved}], pathMatchers: [
		{name: main, routeRules: [` + rule(4, "/a", "routeAction: {weightedBackendServices: [{backendService: "+api+", weight: 95}, {backendService: "+next+", weight: 5}]}") + `,
			` + rule(3, "/c", "routeAction: {urlRewrite: {pathPrefixRewrite: /d}}") + `]},
		{name: moved, defaultUrlRedirect: {hostRedirect: a.example}}]`)
	p := plantest.Must(Builder{Prune: list{"pathMatchers.routeRules"}}.Build(current, spec))
	plantest.Golden(t, "plan.txt", p.String())
	plantest.Golden(t, "plan.json", string(plantest.Must(json.MarshalIndent(p, "", "  ")))+"\n")
	if diff := cmp.Diff(list{"host_rules", "path_matchers"}, p.Mask().GetPaths()); diff != "" {
		t.Errorf("Mask (-want +got):\n%s", diff)
	}
}

func TestAllowHiding(t *testing.T) {
	p, err := Builder{AllowHiding: true}.Build(suite.Current(matcherOf(rule(1, "/a"))), suite.Spec(edit(rule(0, "/"))))
	if err != nil || len(p.Warnings()) != 1 || p.Warnings()[0].Path != at("prefix /a") {
		t.Errorf("got %v and %v, want one warning for the hidden rule", p, err)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const escape = "\x1b[2J\u202e"
	spec := Rules("main", When(Prefix("/"+escape).Header(escape, escape)).RedirectTo(Redirect{PathRedirect: new(escape)}))
	spec.Description = new(escape)
	shown := plantest.Must(Build(suite.Current(""), spec)).String()
	spec.PathMatchers[0].Name, spec.DefaultService, spec.Clear = new(escape), new(escape), list{escape}
	_, err := Build(suite.Current(""), spec)
	if shown += err.Error(); strings.ContainsAny(shown, "\x1b\u202e") {
		t.Errorf("a control character reached the terminal: %q", shown)
	}
}

func TestConstructorsShareNoMemory(t *testing.T) {
	base := When(Prefix("/").Header("a", "1")).RewriteHost("h")
	one, other := base.RewritePrefix("/1"), base.RewritePrefix("/2")
	got := []*string{base.RouteAction.UrlRewrite.PathPrefixRewrite, one.RouteAction.UrlRewrite.PathPrefixRewrite, other.RouteAction.UrlRewrite.PathPrefixRewrite}
	if diff := cmp.Diff([]*string{nil, new("/1"), new("/2")}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// One slice of rules may serve several matchers.
func TestASpecMayShareItsOwnMemory(t *testing.T) {
	current := suite.Current(`pathMatchers: [{name: main, defaultService: ` + web + `, routeRules: [` + rule(1, "/a") + `, ` + rule(2, "/b", "service: "+web) + `]},
		{name: other, defaultService: ` + web + `, routeRules: [` + rule(1, "/a", "service: "+web) + `, ` + rule(2, "/b") + `]}]`)
	spec := suite.Spec(edit(rule(1, "/a"), rule(2, "/b")))
	spec.PathMatchers = append(spec.PathMatchers, PathMatcher{Name: new("other"), RouteRules: spec.PathMatchers[0].RouteRules})
	var got list
	for _, c := range plantest.Must(Build(current, spec)).Changes() {
		got = append(got, c.Path)
	}
	if diff := cmp.Diff(list{at("prefix /b") + ".service", "pathMatchers[other].routeRules[prefix /a].service"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTraffic(t *testing.T) {
	on := func(priority, header, service string) string {
		return "{priority: " + priority + ", service: " + service + ", matchRules: [{prefixMatch: /, headerMatches: [{" + header + "}]}]}"
	}
	const beta, host = "headerName: x, exactMatch: b", "headerName: ':authority', exactMatch: b.example"
	const port = "headerName: PORT, regexMatch: '8080'"
	passing := strings.Replace(on("20", beta, next), "prefixMatch: /", "regexMatch: '/b.*'", 1)
	for _, test := range []struct{ name, current, spec, want string }{
		{"an earlier rule takes the prefix itself", matcherOf("{priority: 1, service: "+web+", matchRules: [{fullPathMatch: /a}]}", rule(2, "/a")),
			edit(rule(2, "/a", "service: "+next)), "prefix /a"},
		{"a rule passes one that it overlaps", matcherOf(rule(10, "/b/a"), passing), edit(strings.Replace(passing, "20", "5", 1)), "prefix /b/a, header x=b"},
		{"a rule for one of the hosts", matcherOf(on("1", host, api)), edit(on("1", host, next)), "prefix /, header :authority=b.example"},
		{"a rule for one port", matcherOf(on("1", port, api)), edit(on("1", port, next)), "prefix /, header port regex 8080"},
		{"a rule passes one that it partly overlaps", matcherOf(matching(10, "pathTemplateMatch: '/*/admin'"), rule(20, "/b", "service: "+next)), edit(rule(5, "/b", "service: "+next)), "template /*/admin"},
		{"the map's default", "", "defaultService: " + next, "other paths"},
	} {
		var got list
		for _, s := range plantest.Must(Build(suite.Current(test.current), suite.Spec(test.spec))).Traffic() {
			got = append(got, s.Match, path.Base(s.After.Service))
		}
		if diff := cmp.Diff(list{test.want, "next"}, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.name, diff)
		}
	}
}

func TestLongTrafficIsSummedUp(t *testing.T) {
	current := mapWith(repeat(150, `{"priority": #, "matchRules": [{"fullPathMatch": "/#"}], `+toService+`}`))
	lines := strings.Split(plantest.Must(Build(current, suite.Spec("pathMatchers: [{name: main, routeRules: null}]"))).String(), "\n")
	want := list{"  a.example path /100: backendServices/s -> backendServices/web", "  50 more: backendServices/s -> backendServices/web", "no longer referenced: backendServices/s", ""}
	if diff := cmp.Diff(want, lines[len(lines)-4:]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTrafficSaysWhenItIsPartial(t *testing.T) {
	for n, want := range map[int]bool{10: false, 100: true} {
		if text := plantest.Must(Build(hostsLeave(n))).String(); strings.Contains(text, "only the first rules") != want {
			t.Errorf("%d hosts: want a note to be %t:\n%s", n, want, text)
		}
	}
}

func TestLimitsOfTheWholeMap(t *testing.T) {
	for _, test := range []struct {
		name            string
		rules, backends int
		want            []string
	}{
		{"many links to few backends", 3000, 10, nil},
		{"many backends", 3000, 3000, []string{"the map names more backends than the limit of 2500"}},
		{"much text", 12000, 10, []string{"the map holds over 1 MB of text, and may be over the limit of 1 MB as it is stored"}},
	} {
		rules := make([]RouteRule, test.rules)
		for i := range rules {
			rules[i] = When(Path(fmt.Sprint("/", i))).To(fmt.Sprint("global/backendServices/s", i%test.backends))
		}
		var got []string
		for _, w := range plantest.Must(Build(suite.Current(""), Rules("main", rules...))).Warnings() {
			if w.Path == "" {
				got = append(got, w.Detail)
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.name, diff)
		}
	}
}
