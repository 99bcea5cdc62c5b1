package urlmap

import (
	"encoding/json"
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
