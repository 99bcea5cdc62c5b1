package loadbalancer_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
)

// ours creates a check, a service and a map, and edits the map M/m.
const ours = `healthChecks: {C/new: ` + tcp + `},
	backendServices: {S/green: {loadBalancingScheme: EXTERNAL_MANAGED, healthChecks: [C/new], backends: [{group: G/green}]}},
	urlMaps: {M/m: {defaultService: S/green}, M/n: {defaultService: S/blue}}`

func keeping(r *loadbalancer.Record) loadbalancer.Builder {
	return loadbalancer.Builder{Record: stored(r)}
}

func sorted(s []string) []string { return slices.Sorted(slices.Values(s)) }

func TestWhatTheSpecNoLongerNames(t *testing.T) {
	all := []string{"delete C/new", "delete M/n", "delete S/green", "patch M/m"}
	for _, c := range []struct {
		name, since string
		want, warns []string
	}{
		{name: "goes if we made it, and is else given back", want: all},
		{name: "stays while others name it", since: "M/theirs: {defaultService: S/green}", want: []string{"delete M/n", "patch M/m"},
			warns: []string{"[S/green]: stays, since M/theirs still names it", "[C/new]: stays, since S/green"}},
		{name: "or have added to it", since: "M/n: {defaultService: S/blue, hostRules: [{hosts: [a.com], pathMatcher: a}], pathMatchers: [{name: a, defaultService: S/blue}]}",
			want: []string{"delete C/new", "delete S/green", "patch M/m"}, warns: []string{"others have added hosts", "defaultService"}},
		{name: "a later one of the same name stays", since: "M/n: {id: '7', defaultService: S/blue}",
			want: []string{"delete C/new", "delete S/green", "patch M/m"}, warns: []string{"[M/n]: is left alone"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			gcp := newCloud(t, blue)
			record := gcp.reconcile(keeping(new(loadbalancer.Record)), ours).Record
			record = gcp.reconcile(keeping(record), ours).Record
			gcp.writes()
			gcp.reconcile(loadbalancer.Builder{}, "")
			equal(t, "writes without the Record", nil, gcp.writes())

			gcp.put(c.since)
			result := gcp.reconcile(keeping(record), "")
			equal(t, "writes", c.want, sorted(gcp.writes()))
			says(t, c.warns, result.Warnings)
			equal(t, "the route is back", true, gcp.holds("M/m", "S/blue"))

			gcp.put("M/theirs: {defaultService: S/blue}")
			gcp.reconcile(keeping(result.Record), "")
			equal(t, "what stayed has gone", false, gcp.exists("S/green") || gcp.exists("C/new"))
		})
	}
}

func TestARecordFromBeforeTheCreate(t *testing.T) {
	const check = "healthChecks: {C/new: " + tcp + "}"
	for name, c := range map[string]struct {
		meanwhile func(*cloud)
		want      []string
	}{
		"it never ran":         {func(*cloud) {}, nil},
		"it ran":               {func(gcp *cloud) { gcp.reconcile(loadbalancer.Builder{}, check) }, []string{"delete C/new"}},
		"another has the name": {func(gcp *cloud) { gcp.put("C/new: {type: HTTP, httpHealthCheck: {}}") }, nil},
	} {
		gcp := newCloud(t, "")
		record := plantest.Must(gcp.With(keeping(new(loadbalancer.Record))).Plan(t.Context(), spec(check))).Record()
		c.meanwhile(gcp)
		gcp.writes()
		gcp.reconcile(keeping(record), "")
		equal(t, name, c.want, gcp.writes())
	}
}

func TestWhatAnotherCreatedFirstIsNotOurs(t *testing.T) {
	gcp := newCloud(t, "")
	gcp.when("insert C/new", func() gcptest.Fault { gcp.put("C/new: " + tcp); return gcptest.NoFault })
	result := gcp.reconcile(keeping(new(loadbalancer.Record)), "healthChecks: {C/new: "+tcp+"}")
	gcp.reconcile(keeping(result.Record), "")
	plantest.Must(gcp.Undo(t.Context(), result.Undo))
	equal(t, "it is there", true, gcp.exists("C/new"))
}

func TestUndo(t *testing.T) {
	const swap = "backendServices: {S/blue: {backends: [{group: G/blue, remove: true}, {group: G/green}]}}"
	for _, c := range []struct{ name, spec, failAt, since, want string }{
		{name: "a release", spec: blueGreen, want: "create C/c; create S/blue; health S/blue; update M/m; grace S/green; delete S/green; delete C/new"},
		{name: "half of one", spec: blueGreen, failAt: "patch M/m", want: "grace S/green; delete S/green; delete C/new"},
		{name: "most of one", spec: blueGreen, failAt: "delete S/blue", want: "health S/blue; update M/m; grace S/green; delete S/green; delete C/new"},
		{name: "a swap of backends", spec: swap, want: "update S/blue; health S/blue; update S/blue"},
		{name: "what others now name stays", spec: blueGreen, since: "M/n: {defaultService: S/green}", want: "create C/c; create S/blue; health S/blue; update M/m"},
		{name: "so does a later resource of the same name", spec: "healthChecks: {C/new: " + tcp + "}", since: "C/new: {id: '7', type: TCP, tcpHealthCheck: {port: 80}}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			gcp := newCloud(t, blue)
			gcp.when(c.failAt, fail)
			result, err := gcp.Reconcile(t.Context(), spec(c.spec))
			equal(t, "has failed", c.failAt != "", err != nil)
			gcp.put(c.since)
			equal(t, "stages", c.want, stages(plantest.Must(gcp.With(keeping(result.Undo)).Plan(t.Context(), spec("")))))
			undone := plantest.Must(gcp.Undo(t.Context(), stored(result.Undo)))
			equal(t, "done", strings.ReplaceAll(c.want, ";", ","), words(undone.Done))
			equal(t, "all is back", true, gcp.holds("M/m", "S/blue") && gcp.holds("S/blue", "G/blue") && !gcp.holds("S/blue", "G/green"))
			gcp.writes()
			plantest.Must(gcp.Undo(t.Context(), result.Undo))
			equal(t, "writes of a second undo", nil, gcp.writes())
		})
	}
}

func TestUndoKeepsWhatWeOwn(t *testing.T) {
	gcp := newCloud(t, blue)
	first := gcp.reconcile(keeping(new(loadbalancer.Record)), ours)
	second := gcp.reconcile(keeping(first.Record), "")
	undone := plantest.Must(gcp.With(keeping(second.Record)).Undo(t.Context(), stored(second.Undo)))
	gcp.writes()
	gcp.reconcile(keeping(undone.Record), "")
	equal(t, "writes", []string{"delete C/new", "delete M/n", "delete S/green", "patch M/m"}, sorted(gcp.writes()))
}

func TestUndoClaimsNothingOfOthers(t *testing.T) {
	gcp := newCloud(t, "")
	first := gcp.reconcile(keeping(new(loadbalancer.Record)), "healthChecks: {C/new: "+tcp+"}")
	second := gcp.reconcile(keeping(first.Record), "")
	gcp.put("C/new: " + tcp)
	gcp.reconcile(keeping(plantest.Must(gcp.With(keeping(second.Record)).Undo(t.Context(), second.Undo)).Record), "")
	equal(t, "theirs is there", true, gcp.exists("C/new"))
}

func TestAPlansUndoFitsHoweverFarItGot(t *testing.T) {
	for _, failAt := range append(released, "") {
		gcp := newCloud(t, blue)
		plan := plantest.Must(gcp.Plan(t.Context(), spec(blueGreen)))
		gcp.when(failAt, fail)
		_, err := gcp.Apply(t.Context(), plan)
		equal(t, "has failed", failAt != "", err != nil)
		plantest.Must(gcp.Undo(t.Context(), stored(plan.Undo())))
		isBack := gcp.holds("M/m", "S/blue") && gcp.holds("S/blue", "C/c") && gcp.exists("C/c")
		equal(t, "after a failure at "+failAt, true, isBack && !gcp.exists("S/green") && !gcp.exists("C/new"))
	}
}

// The files are what a release of ours left, on a new fake. Never edit them: add new ones.
func TestStoredRecordsStillWork(t *testing.T) {
	for _, file := range []string{"loadbalancer-record-1.json", "loadbalancer-undo-1.json"} {
		gcp := newCloud(t, blue)
		gcp.put(`C/new: {id: '1', type: TCP, tcpHealthCheck: {port: 80}}, M/m: {id: '3', defaultService: S/green}, M/n: {id: '4', defaultService: S/blue},
			S/green: {id: '2', loadBalancingScheme: EXTERNAL_MANAGED, healthChecks: [C/new], backends: [{group: G/green}]}`)
		record := new(loadbalancer.Record)
		if err := record.UnmarshalText(plantest.Must(os.ReadFile("../testdata/stored/" + file))); err != nil {
			t.Fatal(err)
		}
		gcp.reconcile(loadbalancer.Builder{Record: record}, "")
		equal(t, file, []string{"delete C/new", "delete M/n", "delete S/green", "patch M/m"}, sorted(gcp.writes()))
	}
}

func TestRecordText(t *testing.T) {
	result := newCloud(t, blue).reconcile(keeping(new(loadbalancer.Record)), ours)
	good := string(plantest.Must(result.Record.MarshalText()))
	var tree any
	plantest.Must(0, json.Unmarshal([]byte(good), &tree))
	for _, c := range []struct{ text, want string }{
		{string(plantest.Must(json.MarshalIndent(tree, "", " "))), ""},
		{"\uFEFF" + good + "\r\n", ""},
		{good[:len(good)/2], "is damaged"},
		{strings.Replace(good, `"created":true`, `"created":false`, 1), "checksum"},
		{strings.Replace(good, "urlMaps/n", "urlMaps/x", 1), "checksum"},
		{strings.Replace(good, `"port":80`, `"port":81`, 1), "checksum"},
		{strings.Replace(good, `"created"`, `"made"`, 1), "is damaged"},
		{strings.Replace(good, `"version":1`, `"version":2`, 1), "upgrade gcpupdate"},
		{string(plantest.Must(new(gcpupdate.Record).MarshalText())), "not the Record of a load balancer"},
		{"null", "not the Record"},
	} {
		record := *result.Record
		err := record.UnmarshalText([]byte(c.text))
		if (err == nil) != (c.want == "") || err != nil && (!errors.Is(err, gcpupdate.ErrInvalid) || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("want %q, got %v", c.want, err)
		}
		equal(t, "the Record", good, string(plantest.Must(record.MarshalText())))
	}
	empty := stored(newCloud(t, "").reconcile(loadbalancer.Builder{}, "").Undo)
	if _, err := newCloud(t, "").Undo(t.Context(), empty); err != nil {
		t.Errorf("the undo of nothing gives %v", err)
	}
	if bytes.ContainsRune([]byte(good), '\n') {
		t.Error("the text has several lines")
	}
}

func TestALinkIsNotGivenBackToWhatIsGone(t *testing.T) {
	for _, c := range []struct {
		name, first, second string
		errs, warns         []string
	}{
		{name: "a route", first: "backendServices: {S/green: {web: G/green}}, urlMaps: {M/m: {defaultService: S/green}}, delete: [S/blue]",
			warns: []string{"urlMaps[M/m]: is not given back, since it would name S/blue", "backendServices[S/green]: stays"}},
		{name: "a check", first: "healthChecks: {C/new: " + tcp + "}, backendServices: {S/blue: {healthChecks: [C/new]}}, delete: [C/c]",
			warns: []string{"backendServices[S/blue]: is not given back, since it would name C/c", "healthChecks[C/new]: stays"}},
		{name: "in a resource that the Spec still has", first: "backendServices: {S/green: {web: G/green}}, urlMaps: {M/m: {defaultService: S/green}}, delete: [S/blue]",
			second: "urlMaps: {M/m: {description: ours}}", errs: []string{"set it again"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			gcp := newCloud(t, blue)
			first := gcp.reconcile(loadbalancer.Builder{Record: new(loadbalancer.Record)}, c.first)
			gcp.writes()
			second, err := gcp.With(loadbalancer.Builder{Record: stored(first.Record)}).Reconcile(t.Context(), spec(c.second))
			says(t, c.errs, problems(t, err))
			says(t, c.warns, second.Warnings)
			equal(t, "writes", nil, gcp.writes())
			equal(t, "the Record is kept", string(plantest.Must(first.Record.MarshalText())), string(plantest.Must(second.Record.MarshalText())))
		})
	}
}
