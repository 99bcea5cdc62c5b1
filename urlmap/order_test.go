package urlmap

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// matching writes a route rule with these matches. A priority below 0 is left out.
func matching(priority int, matches ...string) string {
	return strings.Replace(rule(priority, "/"), "{prefixMatch: '/'}", "{"+strings.Join(matches, "}, {")+"}", 1)
}

func TestPartlyOverlappingRules(t *testing.T) {
	const (
		admin  = "pathTemplateMatch: '/*/admin/**'"
		beta   = "prefixMatch: /, headerMatches: [{headerName: x, exactMatch: beta}]"
		folded = "prefixMatch: /a, ignoreCase: true"
		a, b   = "prefixMatch: /a/1", "prefixMatch: /b"
	)
	suite.Run(t, cases{
		{Name: "a new rule goes behind", Current: matcherOf(matching(100, admin), rule(102, "/")), Spec: edit(rule(-1, "/a")),
			Want: patch(matcherOf(matching(100, admin), rule(101, "/a"), rule(102, "/")))},
		{Name: "and never into an earlier gap", Current: matcherOf(matching(100, admin), rule(101, "/")), Spec: edit(rule(-1, "/a")), Errs: invalid(at("prefix /a"))},
		{Name: "nor before a header match", Current: matcherOf(matching(100, beta), rule(101, "/")), Spec: edit(rule(-1, "/a")), Errs: invalid(at("prefix /a"))},
		{Name: "nor before another case", Current: matcherOf(rule(100, "/A/"), rule(101, "/")), Spec: edit(matching(-1, folded)), Errs: invalid(at("prefix /a, any case"))},
		{Name: "unless the rule in the way may move", Current: matcherOf(matching(100, admin), rule(101, "/")), Spec: edit(rule(-1, "/a"), rule(-1, "/")),
			Want: patch(matcherOf(matching(100, admin), rule(1e6, "/a"), rule(2.01e9, "/")))},
		{Name: "or the Spec chooses", Current: matcherOf(matching(1, admin), rule(2, "/")), Spec: edit(rule(-1, "/a", "before: [{"+admin+"}]")),
			Want: patch(matcherOf(rule(0, "/a"), matching(1, admin), rule(2, "/")))},
		{Name: "a rule behind the one that it refines is not in its way", Current: matcherOf(rule(1, "/a"), matching(2, admin)), Spec: edit(rule(-1, "/a/1")),
			Want: patch(matcherOf(rule(0, "/a/1"), rule(1, "/a"), matching(2, admin)))},
		{Name: "each match goes before the rule that it refines", Current: matcherOf(rule(1, "/a")), Spec: edit(matching(-1, a, b)),
			Want: patch(matcherOf(matching(0, a, b), rule(1, "/a")))},
		{Name: "or is named if another keeps it behind", Current: matcherOf(rule(1, "/a"), rule(2, "/b/1")), Spec: edit(matching(-1, a, b)),
			Want: patch(matcherOf(rule(1, "/a"), rule(2, "/b/1"), matching(1e6, a, b))), Warns: list{at("prefix /a/1 or prefix /b")}},
		{Name: "of two rules, the one that passes no overlap moves", Current: matcherOf(matching(1, "fullPathMatch: /f"), matching(2, admin), rule(3, "/b")),
			Spec: edit(rule(-1, "/b"), matching(-1, "fullPathMatch: /f")), Want: patch(matcherOf(matching(2, admin), rule(3, "/b"), matching(1e6, "fullPathMatch: /f")))},
		{Name: "and if both would, neither", Current: matcherOf(rule(10, "/a"), matching(20, admin), rule(30, "/b")), Spec: edit(rule(-1, "/b"), rule(-1, "/a")), Errs: invalid(at("prefix /b"))},
		{Name: "a new rule comes before a new one that covers it", Current: matcherOf(rule(5, "/b")), Spec: edit(rule(-1, "/a/1"), rule(-1, "/a", "before: [{"+b+"}]")),
			Want: patch(matcherOf(rule(1, "/a/1"), rule(2, "/a"), rule(5, "/b")))},
		{Name: "an anchored regex hides", Current: matcherOf(rule(10, "/a")), Spec: edit(matching(0, "regexMatch: '^/.*$'")), Errs: list{"unsafe " + at("prefix /a")}},
		{Name: "and refines", Current: matcherOf(rule(1, "/a")), Spec: edit(matching(-1, "regexMatch: '^(/a)/.*'")), Want: patch(matcherOf(matching(0, "regexMatch: '^(/a)/.*'"), rule(1, "/a")))},
	})
}

func TestAPriorityOutOfRange(t *testing.T) {
	for _, priority := range []string{"-7", "2147483648", "9223372036854775807"} {
		current := mapWith(`{"priority": ` + priority + `, "matchRules": [{"prefixMatch": "/a"}], ` + toService + `}`)
		_, err := Build(current, suite.Spec(edit(rule(-1, "/b"))))
		if diff := cmp.Diff(invalid(at("prefix /a")+".priority"), plantest.Problems(err)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", priority, diff)
		}
		if _, err := Build(current, suite.Spec(edit(rule(1, "/a"), rule(-1, "/b")))); err != nil {
			t.Errorf("%s, with a new priority: %v", priority, err)
		}
	}
}

func TestNumberingDoesNotDecideWhoGetsARequest(t *testing.T) {
	requests, compared := requests(t), 0
	some := rapid.SliceOfNDistinct(rapid.IntRange(0, len(matches)-1), 1, 4, rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		there, named := some.Draw(t, "current"), some.Draw(t, "spec")
		var wanted []RouteRule
		for _, i := range named {
			r, anchor := When(matches[i]).To(backend(i)), When(matches[rapid.SampledFrom(slices.Concat(there, named)).Draw(t, "anchor")])
			wanted = append(wanted, rapid.SampledFrom([]RouteRule{r, r, r, r.PlaceBefore(anchor), r.PlaceAfter(anchor)}).Draw(t, "rule"))
		}
		var first *Router
		for range 4 {
			var held []RouteRule
			priority := int64(-1)
			for _, i := range there {
				priority += rapid.SampledFrom([]int64{1, 2, 5, 1e5, 5e8}).Draw(t, "gap")
				held = append(held, When(matches[i]).To(backend(i)).At(priority))
			}
			current := mapOf(held...)
			p, err := Build(current, Rules("main", wanted...))
			if err != nil {
				continue
			}
			router := plantest.Must(NewRouter(plantest.Must(p.Predict(current))))
			if first == nil {
				first = router
				continue
			}
			compared++
			for _, req := range requests {
				if a, b := plantest.Must(first.Resolve(req)), plantest.Must(router.Resolve(req)); a.Rule != b.Rule {
					t.Fatalf("%s %v goes to %s, and under other numbers to %s\n%s", req.URL, req.Header, a.Rule, b.Rule, p)
				}
			}
		}
	})
	if compared < 300 {
		t.Errorf("only %d plans were compared", compared)
	}
}

func TestRulesAddedOneAtATimeFindRoom(t *testing.T) {
	const n = 200
	var teams, nested, zigzag, tree, mixed []Match
	for i := range n {
		teams, nested = append(teams, Prefix(fmt.Sprint("/t", i, "/"))), append(nested, Prefix("/"+strings.Repeat("a/", i+1)))
		tree = append(tree, Prefix("/"+strings.Join(strings.Split(fmt.Sprintf("%o", i), ""), "/")+"/"))
		mixed = append(mixed, []Match{teams[i], Prefix("/").Header(fmt.Sprint("h", i), "1"), Prefix(fmt.Sprint("/t", i-2, "/x"))}[i%3])
	}
	for i := range n / 2 {
		zigzag = append(zigzag, nested[i], nested[n-1-i])
	}
	for name, all := range map[string][]Match{"teams": teams, "nested": nested, "zigzag": zigzag, "tree": tree, "mixed": mixed} {
		backward, shuffled := slices.Clone(all), slices.Clone(all)
		slices.Reverse(backward)
		rand.New(rand.NewPCG(1, 2)).Shuffle(n, func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		for order, matches := range map[string][]Match{"forward": all, "backward": backward, "shuffled": shuffled} {
			t.Run(name+" "+order, func(t *testing.T) {
				current := suite.Current("")
				for i, m := range append([]Match{Prefix("/")}, matches...) {
					p, err := Build(current, Rules("main", When(m).To(backend(0))))
					if err != nil {
						t.Fatalf("rule %d: %v", i, err)
					}
					current.PathMatchers = p.Patch().PathMatchers
				}
			})
		}
	}
}
