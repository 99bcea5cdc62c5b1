package invariants

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/gcptest"
)

// causes are the fields that those in tied depend on.
var causes = anyOf(`protocol loadBalancingScheme sessionAffinity localityLb\w+ enableCDN cdnPolicy connectionTrackingPolicy logConfig iap`)

// cacheDefaults are what the server puts in any cdnPolicy.
var cacheDefaults = map[string]string{"clientTtl": "3600", "defaultTtl": "3600", "maxTtl": "86400", "signedUrlCacheMaxAgeSec": "3600", "requestCoalescing": "true"}

type recorded interface {
	Record() *gcpupdate.Record
	Undo() *gcpupdate.Record
}

type undoer interface {
	Undo(context.Context, *gcpupdate.Record) (gcpupdate.Result, error)
}

// stored returns a Record as it is after a trip through its text.
func (x *trial[R, S, P]) stored(r *gcpupdate.Record) *gcpupdate.Record {
	text, err := r.MarshalText()
	read := new(gcpupdate.Record)
	if err == nil {
		err = read.UnmarshalText(text)
	}
	if x.Logf("record %s", text); err != nil || strings.Contains(string(text), secret) {
		x.Fatalf("the Record has a secret, or fails: %v", err)
	}
	return read
}

// builderWith returns a Builder with some fields set.
func (x *trial[R, S, P]) builderWith(fields map[string]any) builder[R, S, P] {
	plain := x.builder(nil, nil, nil)
	b := reflect.New(reflect.TypeOf(plain)).Elem()
	for name, value := range fields {
		b.FieldByName(name).Set(reflect.ValueOf(value))
	}
	return b.Interface().(builder[R, S, P])
}

// begin creates a resource, and returns its state.
func (x *trial[R, S, P]) begin(near *trail) object {
	if from := pick(x.T, x.seeds); !x.create(from, parse([]byte(from.spec))) {
		x.Fatal("the seed is refused")
	}
	if p, err := x.client.Plan(x.Context(), x.name, x.read(x.draw(near))); err == nil {
		x.send(p, false)
	}
	x.Logf("it begins as %s", encode(x.state()))
	return x.state()
}

// send applies a plan. With mayFail, one of its requests may be refused, or may lose its reply for good.
func (x *trial[R, S, P]) send(p P, mayFail bool) (_ gcpupdate.Result, ok bool) {
	x.Logf("%s", p)
	ctx, cancel := context.WithCancel(x.Context())
	defer cancel()
	if mayFail && !p.Empty() && oneIn(x.T, 3) {
		left, arrives := len(p.Requests())-pick(x.T, []int{0, 0, 1, 2})%len(p.Requests()), oneIn(x.T, 2)
		x.Logf("request %d fails, and arrives: %t", left, arrives)
		x.server.Inject(func(r gcptest.Request) gcptest.Fault {
			switch isWrite := len(r.Body) > 0 && !strings.HasPrefix(r.Call, "operations."); {
			case left == 0: // The last write has arrived.
				cancel()
			case isWrite && left == 1 && !arrives:
				return gcptest.FailOperation
			case isWrite:
				left--
			}
			return gcptest.NoFault
		})
		defer x.server.Inject(nil)
	} else {
		mayFail = false
	}
	result, err := x.client.Apply(ctx, p)
	if err != nil && !mayFail {
		x.Fatalf("Apply: %v", err)
	}
	for i := 0; err != nil && i < 4; i++ { // An operation of the fake ends once it has been looked at.
		_, _ = x.client.Plan(x.Context(), x.name, new(S))
	}
	return result, err == nil
}

// unrestored returns a path at which two states differ, and that neither a warning nor the server's filling in accounts for, or "".
func (h *history) unrestored(was, now object) string {
	a, b := outlineOf(was, nil), outlineOf(now, nil)
	paths := slices.Concat(slices.Collect(maps.Keys(a.values)), slices.Collect(maps.Keys(b.values)))
	slices.Sort(paths)
	for _, path := range paths {
		isItem := path == itemOf(path) && keys[lastName(path)] != nil
		same := a.meaning(path) == b.meaning(path)
		switch {
		case isItem:
			same = a.has(path) == b.has(path)
		case a.values[path] == present{} || b.values[path] == present{}:
			continue
		case significant.MatchString(lastName(path)) && spell(a.values[path]) == "" && spell(b.values[path]) == "":
			same = a.has(path) == b.has(path)
		}
		accounts := func(w gcpupdate.Warning) bool {
			stays := strings.Contains(w.Detail, "since") || strings.Contains(w.Detail, "GKE forces")
			return stays && (related(bare(path), w.Path) || tied.MatchString(bare(path)) || serverAdds.MatchString(path))
		}
		isOurs := func(c gcpupdate.Change) bool {
			return bare(c.Path) == bare(path) && meaning(lastName(path), parse([]byte(`{"v":` + cmp.Or(string(c.New), "null") + `}`))["v"]) == b.meaning(path)
		}
		isDefault := cacheDefaults[lastName(path)] == b.meaning(path)
		filled := !a.has(path) && serverSide.MatchString(bare(path)) && (isDefault || !slices.ContainsFunc(h.changes, isOurs))
		if !same && !filled && !volatile.MatchString(path) && !isForced(now, path) && !slices.ContainsFunc(h.warnings, accounts) {
			return path
		}
	}
	return ""
}

// forced returns the warnings that GKE itself will overwrite a setting, of which no Record knows.
func forced(warnings []gcpupdate.Warning) []gcpupdate.Warning {
	return slices.DeleteFunc(warnings, func(w gcpupdate.Warning) bool { return !strings.Contains(w.Detail, "GKE forces") })
}

// playUndo applies a plan, which may fail half-way, and takes it back.
func (x *trial[R, S, P]) playUndo() {
	near := new(trail)
	start, options := x.begin(near), map[string]any{}
	if oneIn(x.T, 4) {
		options["Prune"] = x.prunable
	} else if oneIn(x.T, 6) {
		options["Replace"] = []string{"*"}
	}
	doc := merged(x.draw(near), x.draw(near))
	delete(doc, "nodeCount")
	x.Logf("%s with %v", encode(doc), options)
	p, err := x.builderWith(options).BuildJSON(x.server.Get(x.name), x.read(doc))
	if err != nil {
		return
	}
	result, _ := x.send(p, true)
	undo := x.stored(pick(x.T, []*gcpupdate.Record{result.Undo, any(p).(recorded).Undo()}))
	undone, err := any(x.client).(undoer).Undo(x.Context(), undo)
	if err != nil {
		x.Fatalf("Undo: %v", err)
	}
	x.Logf("undone with %s %v: %s", encode(undone.Changes), undone.Warnings, encode(x.state()))
	if path := (&history{changes: p.Changes(), warnings: append(undone.Warnings, forced(p.Warnings())...)}).unrestored(start, x.state()); path != "" {
		x.Fatalf("%s is not restored, and no warning says so", path)
	}
	if again, err := x.builderWith(map[string]any{"Record": undo}).Build(x.current(fieldmask.Unmarshal), new(S)); err != nil || !again.Empty() {
		x.Fatalf("undoing again: %v\n%v", err, again)
	}
}

// An owner has a Record, and the test's own account of what it has done.
type owner struct {
	record *gcpupdate.Record
	// made has the items that its plans have added, and touched the items and the resource's fields that it has named or changed.
	made, touched map[string]bool
}

// A history is what has become of one resource under several owners.
type history struct {
	changes  []gcpupdate.Change
	warnings []gcpupdate.Warning
	// removals says that a Spec may have removed an item that only an undo brings back.
	removals bool
}

// playOwners lets owners apply, change and drop Specs in any order, until all have left.
func (x *trial[R, S, P]) playOwners() {
	near, h := new(trail), new(history)
	start := x.begin(near)
	owners := make([]*owner, pick(x.T, []int{1, 2, 2, 3}))
	docs := make([]object, len(owners))
	for i := range owners {
		owners[i] = &owner{new(gcpupdate.Record), map[string]bool{}, map[string]bool{}}
	}
	for range 2 + len(owners) {
		i := pick(x.T, []int{0, 1, 2}) % len(owners)
		switch pick(x.T, []string{"new", "new", "more", "other values", "none"}) {
		case "new":
			docs[i] = x.draw(near)
		case "more":
			docs[i] = merged(docs[i], x.draw(near))
		case "other values":
			docs[i] = rival(x.T, merged(docs[i], nil))
		default:
			docs[i] = object{}
		}
		delete(docs[i], "nodeCount")
		x.Logf("owner %d", i)
		x.own(h, owners[i], docs[i], true)
	}
	for range 2 { // What one had to leave for another goes the second time.
		for i, o := range owners {
			x.Logf("owner %d leaves", i)
			if !x.own(h, o, object{}, false) {
				return
			}
		}
	}
	x.Logf("it ends as %s", encode(x.state()))
	if path := h.unrestored(start, x.state()); path != "" && !h.removals && areApart(owners) {
		x.Fatalf("%s is not as it began, and no warning says so", path)
	}
}

func areApart(owners []*owner) bool {
	seen := map[string]bool{}
	for _, o := range owners {
		for thing := range o.touched {
			if seen[thing] {
				return false
			}
			seen[thing] = true
		}
	}
	return true
}

// thingOf returns the innermost item on a path, or else its first field. Fields that depend on each other are one thing.
func thingOf(path string) string {
	if item := itemOf(path); item != "" {
		return item
	}
	if tied.MatchString(path) || causes.MatchString(path) {
		return "tied"
	}
	return path
}

// own applies an owner's Spec, and reports whether it was accepted.
func (x *trial[R, S, P]) own(h *history, o *owner, doc object, mayFail bool) (accepted bool) {
	x.Logf("%s", encode(doc))
	build := func() (P, error) {
		return x.builderWith(map[string]any{"Record": o.record}).BuildJSON(x.server.Get(x.name), x.read(doc))
	}
	before := x.state()
	p, err := build()
	if err != nil {
		if x.Logf("refused: %v", err); len(doc) == 0 {
			x.Fatal("an owner cannot leave")
		}
		return false
	}
	result, ok := x.send(p, mayFail)
	storedFirst := oneIn(x.T, 2)
	if storedFirst {
		result.Record = any(p).(recorded).Record()
	}
	o.record = x.stored(result.Record)
	h.changes, h.warnings = append(h.changes, p.Changes()...), append(h.warnings, p.Warnings()...)

	was, now, spec := outlineOf(before, nil), outlineOf(x.state(), nil), outlineOf(doc, before)
	for _, values := range []map[string]any{was.values, now.values, spec.values} {
		for path, value := range values {
			isItem := path == itemOf(path) && keys[lastName(path)] != nil
			switch named := spec.has(path) && spec.values[path] != (present{}) && !isKey(path); {
			// A Record that was stored before a failure cannot tell who has added the item since.
			case isItem && !was.has(path) && (now.has(path) || storedFirst && spec.values[path] != nil):
				o.made[path], o.touched[path] = true, true
			case isItem && was.has(path) && !now.has(path):
				if o.touched[path] = true; isRemoved(spec, path) {
					h.removals = h.removals || spec.has(path) || lastName(path) == "backends" || itemOf(path[:len(path)-1]) != ""
				} else if !o.made[path] && !serverAdds.MatchString(path) {
					x.Fatalf("%s is lost, though this owner did not make it", path)
				}
			case named, value != present{} && was.meaning(path) != now.meaning(path) && !volatile.MatchString(path):
				o.touched[thingOf(path)] = true
			}
		}
	}
	if !ok {
		return true
	}
	if again, err := build(); err != nil || !again.Empty() {
		x.Fatalf("planning again: %v\n%v", err, again)
	}
	return true
}

func isRemoved(spec outline, item string) bool {
	for path, value := range spec.values {
		if value == nil && within(item, path) {
			return true
		}
	}
	return false
}
