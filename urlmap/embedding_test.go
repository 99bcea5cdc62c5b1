package urlmap

import (
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestBases(t *testing.T) { plantest.CheckBases(t, bases) }

func rulesOfMain(rules string) string {
	return `pathMatchers: [{name: main, routeRules: [` + rules + `]}]`
}

const threeRules = `pathMatchers: [{name: main, defaultService: '~/global/backendServices/web', routeRules: [
	{priority: 1, matchRules: [{prefixMatch: /a}], service: '~/global/backendServices/a'},
	{priority: 2, matchRules: [{prefixMatch: /b}], service: '~/global/backendServices/b'},
	{priority: 3, matchRules: [{prefixMatch: /c}], routeAction: {weightedBackendServices: [
		{backendService: '~/global/backendServices/a', weight: 0}, {backendService: '~/global/backendServices/b', weight: 9}]}}]}]`

func TestObserve(t *testing.T) {
	const a, b, c = `matchRules: [{prefixMatch: /a}]`, `matchRules: [{prefixMatch: /b}]`, `matchRules: [{prefixMatch: /c}]`
	row := func(name, like, want string) plantest.Observation {
		return plantest.Observation{Name: name, Current: threeRules, Like: rulesOfMain(like), Want: rulesOfMain(want)}
	}
	split := func(items string) string {
		return `{` + c + `, routeAction: {weightedBackendServices: [` + items + `]}}`
	}
	suite.RunObservations(t, Observe, []plantest.Observation{
		{Name: "the hosts of a rule part", Current: `hostRules: [{hosts: [a.example, c.example], pathMatcher: main}, {hosts: [b.example], pathMatcher: other}]`,
			Like: `hostRules: [{hosts: [C.example, b.example, gone.example, a.example], pathMatcher: main}]`,
			Want: `hostRules: [{hosts: [C.example, a.example], pathMatcher: main}, {hosts: [b.example], pathMatcher: other}]`},
		{Name: "a removal that is half done", Like: `hostRules: [{hosts: [gone.example, a.example], remove: true}]`,
			Want: `hostRules: [{hosts: [gone.example], remove: true}, {hosts: [a.example]}]`},
		row("by priority", `{priority: 2, service: global/backendServices/x}, {priority: 7, description: x}`, `{priority: 2, service: '~/global/backendServices/b'}`),
		row("another priority", `{priority: 9, `+a+`}`, `{priority: 1, `+a+`}`),
		row("another order", `{`+c+`}, {`+a+`}`, `{`+a+`}, {`+c+`}`),
		row("an anchor that holds, and one that does not", `{`+a+`, before: [{prefixMatch: /b}]}, {`+c+`, before: [{prefixMatch: /b}]}`,
			`{`+a+`, before: [{prefixMatch: /b}]}, {`+c+`, priority: 3}`),
		row("an anchor that is gone", `{`+a+`, description: x, after: [{prefixMatch: /x}]}`, `{`+a+`, after: [{prefixMatch: /x}]}`),
		row("a rule that is not removed", `{`+c+`}, {`+b+`, remove: true}`, `{`+c+`}, {`+b+`, priority: 2}`),
		row("a list that is replaced whole", split(`{backendService: global/backendServices/a, weight: 5}`),
			split(`{backendService: global/backendServices/a, weight: 0}, {backendService: '~/global/backendServices/b', weight: 9}`)),
	})
}

func TestValidate(t *testing.T) {
	const a, at = `matchRules: [{prefixMatch: /a}]`, "pathMatchers[0].routeRules"
	suite.RunValidations(t, (*Spec).Validate, map[string]string{
		rulesOfMain(`{` + a + `, service: global/backendServices/a, urlRedirect: {hostRedirect: x}}`):            at + "[0].urlRedirect",
		rulesOfMain(`{` + a + `}, {priority: 4, service: nolink}`):                                               at + "[1].service",
		rulesOfMain(`{` + a + `, priority: 1}, {matchRules: [{prefixMatch: /b}], priority: 1}`):                  at + "[1].priority",
		rulesOfMain(`{` + a + `, priority: 1, before: [{prefixMatch: /b}]}`):                                     at + "[0].priority",
		rulesOfMain(`{matchRules: [{prefixMatch: /a, headerMatches: [{exactMatch: x}]}]}`):                       at + "[0].matchRules[0].headerMatches[0].headerName",
		`defaultRouteAction: {weightedBackendServices: [{backendService: global/backendServices/a, weight: 0}]}`: "defaultRouteAction.weightedBackendServices",
		`hostRules: [{hosts: [a.example]}, {hosts: [b.example, 'b*d']}]`:                                         "hostRules[1]",
		// Each of these suits some state.
		rulesOfMain(`{` + a + `, after: [{prefixMatch: /b}]}, {priority: 4, description: x}`):                                           "",
		`hostRules: [{hosts: [a.example], pathMatcher: other}], tests: [{host: a.example, path: /, service: global/backendServices/a}]`: "",
	})
}

func TestStepsFindARuleByItsPriority(t *testing.T) {
	current, spec := suite.Current(threeRules), suite.Spec(rulesOfMain(`{priority: 1}, {priority: 2, service: nolink}`))
	_, err := Build(current, spec)
	if got := plantest.Places(err, spec.Locator(current)); len(got) != 1 || got[0] != "pathMatchers[0].routeRules[1].service" {
		t.Errorf("with the state: got %q", got)
	}
	if got := plantest.Places(err, spec); len(got) != 1 || got[0] != "pathMatchers[0].routeRules" {
		t.Errorf("without it: got %q", got)
	}
}

func TestUnknownChangesNothing(t *testing.T) {
	const rule = "pathMatchers[0].routeRules[0]"
	last := suite.Spec(`hostRules: [{hosts: [a.example, b.example], pathMatcher: main}], ` + threeRules)
	for _, row := range []struct {
		builder       Builder
		spec, unknown string
	}{
		{Builder{Prune: []string{"hostRules"}}, `hostRules: [{hosts: [a.example, ""], pathMatcher: main}]`, "hostRules[0].hosts[1]"},
		{Builder{Prune: []string{"pathMatchers.routeRules"}}, rulesOfMain(`{priority: 1, matchRules: [{}], description: x}`), rule + ".matchRules[0].prefixMatch"},
		{Builder{LastApplied: last}, `hostRules: [{hosts: [a.example, b.example], pathMatcher: main}], pathMatchers: [{}]`, "pathMatchers[0].name"},
		{Builder{}, rulesOfMain(`{matchRules: [{prefixMatch: /c}]}, {matchRules: [{prefixMatch: /a}]}`), rule + ".priority"},
		{Builder{}, rulesOfMain(`{matchRules: [{prefixMatch: /a}], remove: true}`), rule + ".remove"},
		{Builder{}, rulesOfMain(`{matchRules: [{prefixMatch: /c}], routeAction: {weightedBackendServices: [{weight: 1}]}}`), rule + ".routeAction.weightedBackendServices[0].backendService"},
	} {
		row.builder.Unknown = []string{row.unknown}
		if p, err := row.builder.Build(suite.Current(threeRules), suite.Spec(row.spec)); err != nil || len(p.Changes())+len(p.Warnings()) > 0 {
			t.Errorf("%s: %v\n%v", row.unknown, err, p)
		}
	}
}
