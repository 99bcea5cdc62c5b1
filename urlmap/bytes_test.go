package urlmap

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestBodies(t *testing.T) {
	const lock, future = "fingerprint: abc=, ", "future: {n: [0]}"
	beta := "selfLink: 'https://www.googleapis.com/compute/beta/projects/demo/global/urlMaps/edge', " + future
	for _, test := range []struct {
		name, current, spec string
		want                []string
	}{
		{"no change", beta, "defaultService: " + web, nil},
		{"v1 keeps its zeros", matcherOf(rule(0, "/a", "routeAction: {"+split+"}")), matcherOf(rule(5, "/b")), list{lock + matcherOf(rule(0, "/a", "routeAction: {"+split+"}"), rule(5, "/b"))}},
		{"a patch leaves unknown members where it merges", beta + ", defaultRouteAction: {timeout: {seconds: '1'}, " + future + "}", "defaultRouteAction: {timeout: {seconds: 2}}",
			list{lock + "defaultRouteAction: {timeout: {seconds: '2'}}"}},
		{"and re-sends those of items and their blocks", matcherOf(rule(1, "/a", future, "routeAction: {"+future+"}")), matcherOf(rule(5, "/b")),
			list{lock + matcherOf(rule(1, "/a", future, "routeAction: {"+future+"}"), rule(5, "/b"))}},
		{"a renumbered rule keeps its own", matcherOf(rule(1, "/a", "future: a"), rule(2, "/b", "future: b")), matcherOf(rule(3, "/a")),
			list{lock + matcherOf(rule(2, "/b", "future: b"), rule(3, "/a", "future: a"))}},
		{"so do both halves of a split host rule", "hostRules: [{hosts: [a.example, b.example], pathMatcher: main, " + future + "}]", "hostRules: [{hosts: [b.example], description: d}]",
			list{lock + "hostRules: [{hosts: [a.example], pathMatcher: main, " + future + "}, {hosts: [b.example], pathMatcher: main, description: d, " + future + "}]"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := plantest.Must(BuildJSON(suite.JSON(test.current), suite.Spec(test.spec)))
			var want, got []map[string]any
			for _, body := range test.want {
				want = append(want, plantest.Doc(body))
			}
			for _, body := range plantest.Must(p.Bodies()) {
				got = append(got, plantest.Wire(json.RawMessage(body)))
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s%s", diff, p)
			}
		})
	}
}

func TestBuildJSONRefusesWhatIsNoResource(t *testing.T) {
	const noJSON, noResource = "is not the JSON of a URL map", "selfLink: the current state must be the whole response"
	for input, want := range map[string]string{
		"": noJSON, "<html>": noJSON, "[]": noJSON, `{"name": 1}`: noJSON, string(suite.JSON("")[:50]): noJSON,
		"null": noResource, `{"error": {"code": 404}}`: noResource, string(suite.JSON("selfLink: null")): noResource,
	} {
		if p, err := BuildJSON([]byte(input), new(Spec)); p != nil || !errors.Is(err, gcpupdate.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want ErrInvalid with %q", input, err, want)
		}
	}
}

func TestBuildJSONTakesOptionsAndKeepsNoBytes(t *testing.T) {
	current := suite.JSON("hostRules: [{hosts: [a.example, b.example], pathMatcher: main, future: kept}]")
	p := plantest.Must(Builder{Prune: []string{"hostRules"}}.BuildJSON(current, suite.Spec("hostRules: [{hosts: [a.example], pathMatcher: main}]")))
	clear(current)
	if diff := cmp.Diff(plantest.Doc("fingerprint: abc=, hostRules: [{hosts: [a.example], pathMatcher: main, future: kept}]"), plantest.Wire(json.RawMessage(plantest.Must(p.Bodies())[0]))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
