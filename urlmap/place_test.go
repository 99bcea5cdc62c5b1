package urlmap

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so it overrides these.
	plantest.Must(0, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000"), flag.Set("rapid.nofailfile", "true")))
	os.Exit(m.Run())
}

// matches overlap in many ways, and requests tells them all apart.
var matches = []Match{
	Prefix(""), Prefix("/a"), Prefix("/a/b"), Prefix("/b"), Path("/a"), Path("/b/c"), Template("/a/{x}"), Template("/b/**"), Regex("/[ab]/c"),
	Regex("/a/.*"), Regex("/a/[bc]"), Template("/*/c"), Template("/{x}/**"), Template("/*/*"),
	{PrefixMatch: new("/A"), IgnoreCase: new(true)}, Prefix("/").Header("h", "1"), Prefix("/a").Header("h", "1"), Prefix("/a").Header("h", "1").Query("q", "1"),
	{PrefixMatch: new("/"), HeaderMatches: []HeaderMatch{{HeaderName: new("h"), PresentMatch: new(true)}}},
	{PrefixMatch: new("/b"), HeaderMatches: []HeaderMatch{{HeaderName: new("h"), RangeMatch: &RangeMatch{RangeEnd: new(int64(2))}}}},
}

func requests(t *testing.T) (all []*http.Request) {
	for path := range strings.FieldsSeq("/ /a /A /ax /a/b /a/b/c /a/c /a/x /b /bx /b/c /b/x/y") {
		for _, headers := range []list{nil, {"h", "0"}, {"h", "1"}, {"h", "x"}} {
			all = append(all, get(t, "http://a.example"+path, headers...), get(t, "http://a.example"+path+"?q=1", headers...))
		}
	}
	return all
}

var emptyMap = sync.OnceValue(func() *urlMap { return suite.Current("") })

// mapOf returns a map with these rules, whatever they hide.
func mapOf(rules ...RouteRule) *urlMap {
	m := wire.Clone(emptyMap())
	for _, r := range rules {
		one := plantest.Must(Build(emptyMap(), Rules("main", r))).Patch()
		m.PathMatchers[0].RouteRules = append(m.PathMatchers[0].RouteRules, one.PathMatchers[0].RouteRules...)
	}
	return m
}

func backend(i int) string { return fmt.Sprint("global/backendServices/s", i) }

func TestAssigningPrioritiesReroutesOnlyTheSpecsRequests(t *testing.T) {
	requests := requests(t)
	alone := make([]*Router, len(matches))
	for i, m := range matches {
		alone[i] = plantest.Must(NewRouter(mapOf(When(m).To(backend(i)))))
	}
	some := rapid.SliceOfNDistinct(rapid.IntRange(0, len(matches)-1), 0, 5, rapid.ID)
	accepted := 0
	rapid.Check(t, func(t *rapid.T) {
		var held, wanted []RouteRule
		priority, there, named := int64(-1), some.Draw(t, "current"), some.Draw(t, "spec")
		for _, i := range there {
			priority += rapid.Int64Range(1, 3).Draw(t, "gap")
			held = append(held, When(matches[i]).To(backend(i)).At(priority))
		}
		for _, i := range named {
			wanted = append(wanted, When(matches[i]).To(backend(i)))
		}
		current := mapOf(held...)
		p, err := Build(current, Rules("main", wanted...))
		if err != nil {
			return
		}
		accepted++
		after := plantest.Must(p.Predict(current))
		was, now := plantest.Must(NewRouter(current)), plantest.Must(NewRouter(after))
		for _, req := range requests {
			from, to := plantest.Must(was.Resolve(req)), plantest.Must(now.Resolve(req))
			ours := slices.ContainsFunc(named, func(i int) bool { return !strings.HasSuffix(plantest.Must(alone[i].Resolve(req)).Rule, "default") })
			if !ours && from.Service != to.Service {
				t.Fatalf("%s %v went to %s, and now goes to %s\n%s", req.URL, req.Header, from.Service, to.Service, p)
			}
		}
		var order []int
		for _, r := range after.PathMatchers[0].RouteRules {
			i := plantest.Must(strconv.Atoi(r.Service[strings.LastIndex(r.Service, "/s")+2:]))
			if slices.Contains(named, i) {
				order = append(order, i)
			} else if *held[slices.Index(there, i)].Priority != r.Priority {
				t.Fatalf("a rule that the Spec does not name was renumbered\n%s", p)
			}
		}
		if !slices.Equal(order, named) {
			t.Fatalf("the Spec's order is %v, but the map's is %v\n%s", named, order, p)
		}
		if again, err := Build(after, Rules("main", wanted...)); err != nil || !again.Empty() {
			t.Fatalf("planning again: %v %v", err, again)
		}
	})
	if accepted < 100 {
		t.Errorf("only %d Specs were accepted", accepted)
	}
}
