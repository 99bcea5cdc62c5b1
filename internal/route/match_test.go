package route

import (
	"errors"
	"flag"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so it overrides these.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "300"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type header = compute.HttpHeaderMatch

func prefix(s string) *routeMatch   { return &routeMatch{PrefixMatch: s} }
func regex(s string) *routeMatch    { return &routeMatch{RegexMatch: s} }
func template(s string) *routeMatch { return &routeMatch{PathTemplateMatch: s} }

func with(h header) *routeMatch {
	h.HeaderName = "h"
	return &routeMatch{PrefixMatch: "/", HeaderMatches: []*header{&h}}
}

// relation compares through an index, which must not lose what the matches know.
func relation(a, b *routeMatch) string {
	x, y := newMatch(a), newMatch(b)
	covers := func(a, b *Match) bool { return slices.Collect(NewIndex([][]*Match{{a}}).Covering(b, 1)) != nil }
	switch {
	case covers(x, y) && covers(y, x):
		return "equals"
	case covers(x, y):
		return "covers"
	case covers(y, x):
		return "lies in"
	case slices.Collect(NewIndex([][]*Match{{x}}).Overlapping(y, 0, 1, nil)) != nil:
		return "overlaps"
	}
	return "avoids"
}

func TestRelations(t *testing.T) {
	mesh := func(path string) *routeMatch {
		return &routeMatch{PrefixMatch: path, MetadataFilters: []*compute.MetadataFilter{{FilterLabels: []*compute.MetadataFilterLabelMatch{{Name: "a"}}}}}
	}
	below := func(end int64) header { return header{RangeMatch: &compute.Int64RangeMatch{RangeEnd: end}} }
	for _, test := range []struct {
		a    *routeMatch
		want string
		b    *routeMatch
	}{
		{prefix(""), "equals", prefix("/")},
		{prefix("/"), "equals", regex(`^/.*$`)},
		{prefix("/"), "equals", regex(`(?s).*`)},
		{prefix("/"), "equals", template("/**")},
		{prefix("/"), "covers", regex(`.*\.php`)},
		{prefix("/"), "covers", regex("/" + strings.Repeat(".{1000}", 140))},
		{prefix("/"), "avoids", &routeMatch{FullPathMatch: "status"}},
		{prefix("/a"), "equals", regex(`\A(?P<x>/(?:a))(.*)\z`)},
		{prefix("/a"), "covers", regex(`/?a/.+`)},
		{prefix("/a"), "lies in", regex(`(?i)/A.*`)},
		{prefix("/a"), "covers", regex(`/a\b.*`)},
		{prefix("/ab"), "avoids", regex(`/a\b.*`)},
		{prefix("/a"), "overlaps", template("/*/admin/**")},
		{&routeMatch{PrefixMatch: "/a", IgnoreCase: true}, "equals", regex(`/[aA].*`)},
		{&routeMatch{PrefixMatch: "/a/b", IgnoreCase: true}, "overlaps", prefix("/a")},
		{template("/u/{id}"), "equals", regex(`/u/[^/]+`)},
		{template("/u/*"), "avoids", template("/u/*/cart")},
		{regex(`/v[0-9]+`), "covers", regex(`/v(1|22)`)},
		{regex(`/v[0-9]+`), "avoids", regex(`/v[a-z]+`)},
		{regex(`/.*a.{20}`), "overlaps", regex(`/(.*a.{20})`)}, // They are equal, but have too many states to tell.
		{regex(`(`), "overlaps", prefix("/a")},
		{with(header{PrefixMatch: "a"}), "equals", with(header{RegexMatch: "^a.*"})},
		{with(header{PrefixMatch: "a"}), "overlaps", with(header{SuffixMatch: "b"})},
		{with(header{SuffixMatch: "a"}), "avoids", with(header{SuffixMatch: "b"})},
		{with(header{PrefixMatch: "a", InvertMatch: true}), "avoids", with(header{ExactMatch: "ab"})},
		{with(header{PrefixMatch: "a", InvertMatch: true}), "covers", with(header{PrefixMatch: "b"})},
		{with(header{PrefixMatch: "a", InvertMatch: true}), "lies in", with(header{ExactMatch: "ab", InvertMatch: true})},
		{with(header{PresentMatch: true}), "overlaps", with(header{ExactMatch: "a", InvertMatch: true})},
		{with(header{PresentMatch: true, InvertMatch: true}), "avoids", with(below(5))},
		{with(below(9)), "covers", with(below(5))},
		{with(below(9)), "covers", with(header{ExactMatch: "+007"})},
		{with(below(9)), "avoids", with(header{ExactMatch: "-1"})},
		{with(below(9)), "overlaps", with(header{RangeMatch: &compute.Int64RangeMatch{RangeStart: -5, RangeEnd: 1}})},
		{with(below(9)), "avoids", with(header{PrefixMatch: "v"})},
		{with(header{}), "overlaps", with(header{ExactMatch: "a"})},
		{mesh("/"), "covers", mesh("/a")},
		{mesh("/"), "overlaps", prefix("/a")},
	} {
		if got := relation(test.a, test.b); got != test.want {
			t.Errorf("%.50s %s %.50s, want %q", matchLabel(test.a), got, matchLabel(test.b), test.want)
		}
	}
}

func words(t *rapid.T, most int, vocabulary string) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(strings.Fields(vocabulary)), 1, most).Draw(t, "words"), "")
}

var anyMatch = rapid.Custom(func(t *rapid.T) *routeMatch {
	const text, expr = "a b A / /", `a b / / . .* [^/]+ (a|b/) (?i:a) b? ^ $ \b (/a)*`
	m := new(routeMatch)
	switch rapid.IntRange(0, 4).Draw(t, "kind") {
	case 0:
		m.PrefixMatch, m.IgnoreCase = "/"+words(t, 3, text), rapid.Bool().Draw(t, "folds")
	case 1:
		m.FullPathMatch, m.IgnoreCase = "/"+words(t, 4, text), rapid.Bool().Draw(t, "folds")
	case 2:
		m.PathTemplateMatch = words(t, 3, "/a /b /* /a* /") + rapid.SampledFrom([]string{"", "/**", "/**a"}).Draw(t, "end")
	case 3:
		m.RegexMatch = words(t, 1, "/ ^/ /? .*") + words(t, 3, expr)
	}
	for range rapid.IntRange(-2, 2).Draw(t, "headers") {
		value := words(t, 2, "a 1")
		h := rapid.SampledFrom([]header{
			{ExactMatch: value}, {PrefixMatch: value}, {SuffixMatch: value}, {RegexMatch: words(t, 2, "a 1 .* [a1]")}, {PresentMatch: true},
			{RangeMatch: &compute.Int64RangeMatch{RangeStart: int64(len(value)), RangeEnd: 12}},
		}).Draw(t, "header")
		h.HeaderName, h.InvertMatch = "H", rapid.Bool().Draw(t, "inverted")
		m.HeaderMatches = append(m.HeaderMatches, &h)
	}
	if rapid.IntRange(0, 5).Draw(t, "query") == 0 {
		m.QueryParameterMatches = []*compute.HttpQueryParameterMatch{{Name: "q", ExactMatch: "1"}}
	}
	return m
})

// The requests are all paths with all extras.
var (
	paths = func() []string {
		all := []string{"/"}
		for i := 0; len(all[i]) < 5; i++ {
			all = append(all, all[i]+"a", all[i]+"A", all[i]+"b", all[i]+"/")
		}
		return all
	}()
	extras = func() (all []request) {
		for _, values := range [][]string{nil, {""}, {"a"}, {"1"}, {"a1"}, {"1a"}, {"11"}, {"aa"}, {"x"}} {
			all = append(all, request{header: http.Header{"H": values}}, request{header: http.Header{"H": values}, query: "q=1"})
		}
		return all
	}()
)

// An oracle says which paths and extras meet a match. It shares no code with the package.
type oracle struct{ paths, extras []bool }

func oracleOf(m *routeMatch) (o oracle) {
	expr := regexp.QuoteMeta(m.PrefixMatch) + ".*"
	if other := m.FullPathMatch + m.RegexMatch + strings.NewReplacer("**", ".*", "*", "[^/]+").Replace(m.PathTemplateMatch); other != "" {
		expr = other
	}
	if m.IgnoreCase {
		expr = "(?i)" + expr
	}
	re := regexp.MustCompile("^(?:" + expr + ")$")
	for _, path := range paths {
		o.paths = append(o.paths, re.MatchString(path))
	}
	for _, r := range extras {
		fails := func(h *header) bool { return !meets(h, r.header["H"]) }
		o.extras = append(o.extras, !slices.ContainsFunc(m.HeaderMatches, fails) && (m.QueryParameterMatches == nil || r.query != ""))
	}
	return o
}

func meets(h *header, values []string) bool {
	if h.PresentMatch || values == nil {
		return h.PresentMatch && (values != nil) != h.InvertMatch
	}
	value := values[0]
	ok := value == h.ExactMatch
	switch n, err := strconv.ParseInt(value, 10, 64); {
	case h.PrefixMatch != "":
		ok = strings.HasPrefix(value, h.PrefixMatch)
	case h.SuffixMatch != "":
		ok = strings.HasSuffix(value, h.SuffixMatch)
	case h.RegexMatch != "":
		ok = regexp.MustCompile("^(?:" + h.RegexMatch + ")$").MatchString(value)
	case h.RangeMatch != nil:
		ok = err == nil && h.RangeMatch.RangeStart <= n && n < h.RangeMatch.RangeEnd
	}
	return ok != h.InvertMatch
}

// some reports whether a sample is in a, and in b or not.
func some(a, b []bool, inB bool) bool {
	for i := range a {
		if a[i] && b[i] == inB {
			return true
		}
	}
	return false
}

func (o oracle) isEmpty() bool {
	return !slices.Contains(o.paths, true) || !slices.Contains(o.extras, true)
}

func drawIndex(t *rapid.T) (x *Index, oracles []oracle) {
	var rules [][]*Match
	for _, m := range rapid.SliceOfN(anyMatch, 8, 16).Draw(t, "matches") {
		rules, oracles = append(rules, []*Match{newMatch(m)}), append(oracles, oracleOf(m))
	}
	return NewIndex(rules), oracles
}

func TestClaimsAreTrue(t *testing.T) {
	var covers, avoids int
	rapid.Check(t, func(t *rapid.T) {
		x, oracles := drawIndex(t)
		for i, m := range x.matches {
			covering, overlapping := slices.Collect(x.Covering(m, len(oracles))), slices.Collect(x.Overlapping(m, 0, len(oracles), nil))
			for j, other := range x.matches {
				a, b, pair := oracles[i], oracles[j], matchLabel(other.source)+" against "+matchLabel(m.source)
				if a.isEmpty() {
					continue
				}
				if slices.Contains(covering, j) != other.Covers(m) {
					t.Fatalf("%s: the index loses the cover", pair)
				}
				if slices.Contains(covering, j) {
					if covers++; some(a.paths, b.paths, false) || some(a.extras, b.extras, false) {
						t.Fatalf("%s: the cover is false", pair)
					}
				}
				if !slices.Contains(overlapping, j) {
					if avoids++; some(a.paths, b.paths, true) && some(a.extras, b.extras, true) {
						t.Fatalf("%s: they share a request", pair)
					}
				}
			}
		}
	})
	if covers < 1000 || avoids < 1000 {
		t.Errorf("only %d covers and %d disjoint pairs were claimed", covers, avoids)
	}
}

func TestTheIndexRoutesLikeAWalk(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, oracles := drawIndex(t)
		x.keepsPartial = true
		for range 50 {
			p, e := rapid.IntRange(0, len(paths)-1).Draw(t, "path"), rapid.IntRange(0, len(extras)-1).Draw(t, "extra")
			indexed := extras[e]
			indexed.path = paths[p]
			walked := indexed
			_, got := x.find(&indexed)
			if want := slices.IndexFunc(oracles, func(o oracle) bool { return o.paths[p] && o.extras[e] }); got != want {
				t.Fatalf("%+v: got rule %d, want %d", indexed, got, want)
			}
			_ = slices.IndexFunc(x.matches, func(m *Match) bool { return m.matches(&walked) })
			if diff := cmp.Diff(walked.doubts, indexed.doubts); (len(walked.doubts) == 0) != (len(indexed.doubts) == 0) {
				t.Fatalf("%+v: doubts (-walked +indexed):\n%s", indexed, diff)
			}
		}
	})
}

func TestALargeIndex(t *testing.T) {
	rules := [][]*Match{{newMatch(prefix("/b")), newMatch(prefix("/a1"))}}
	for i := range 300 {
		rules = append(rules, []*Match{newMatch(prefix("/a" + strconv.Itoa(i+1) + "/"))})
	}
	x, m := NewIndex(rules), newMatch(prefix("/a13"))
	want := [][]int{{0}, {133, 132, 131, 130, 13, 0}, {138, 139}}
	got := [][]int{slices.Collect(x.Covering(m, 301)), slices.Collect(x.OverlappingBefore(m, 134)), slices.Collect(x.Overlapping(m, 138, 301, nil))}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
