package invariants

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so it overrides these.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "200"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var hurried = gcpupdate.Options{Pause: time.Nanosecond}

type builder[R, S any, P gcpupdate.Plan] interface {
	Build(*R, *S) (P, error)
	BuildJSON([]byte, *S) (P, error)
	BuildCreate(string, *S) (P, error)
}

type client[S, P any] interface {
	Plan(context.Context, string, *S) (P, error)
	Apply(context.Context, P) (gcpupdate.Result, error)
}

// A seed is a valid Spec that random edits are laid over, to make a new resource.
type seed struct{ collection, spec string }

type subject[R, S any, P gcpupdate.Plan] struct {
	pkg      string
	seeds    []seed
	prunable []string
	*vocabulary
	parse   func([]byte) (*S, error)
	builder func(last *S, prune, overrule []string) builder[R, S, P]
	predict func(P, *R) (*R, error)
	dial    func(*gcptest.Server) (client[S, P], error)
}

// A trial is one resource, and the Specs that are applied to it.
type trial[R, S any, P gcpupdate.Plan] struct {
	subject[R, S, P]
	*rapid.T
	server *gcptest.Server
	client client[S, P]
	name   string
	tally  *tally
}

type tally struct {
	resources, applied, empty, refused, unjudged int
	reached                                      map[string]bool
}

func (s subject[R, S, P]) run(t *testing.T) {
	s.load(t, s.pkg)
	t.Run("Apply", s.testApply)
	t.Run("Match", s.testMatch)
	t.Run("Observe", func(t *testing.T) { s.check(t, (*trial[R, S, P]).playObserve) })
	t.Run("Partial", func(t *testing.T) { s.check(t, (*trial[R, S, P]).playPartial) })
	t.Run("Undo", func(t *testing.T) { s.check(t, (*trial[R, S, P]).playUndo) })
	t.Run("Owners", func(t *testing.T) { s.check(t, (*trial[R, S, P]).playOwners) })
}

func (s subject[R, S, P]) check(t *testing.T, play func(*trial[R, S, P])) *tally {
	n := &tally{reached: map[string]bool{}}
	rapid.Check(t, func(t *rapid.T) {
		x := &trial[R, S, P]{subject: s, T: t, server: gcptest.NewServer(), tally: n}
		defer x.server.Close()
		var err error
		if x.client, err = s.dial(x.server); err != nil {
			t.Fatal(err)
		}
		play(x)
	})
	return n
}

func (s subject[R, S, P]) testApply(t *testing.T) {
	n := s.check(t, (*trial[R, S, P]).play)
	all, specs := s.allFields(), n.applied+n.empty+n.refused
	missed := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(field string) bool { return n.reached[field] })
	t.Logf("%d Specs: %d applied, %d empty, %d refused, of which %d unjudged. Accepted Specs reached %d of %d writable fields. Missed: %v",
		specs, n.applied, n.empty, n.refused, n.unjudged, len(all)-len(missed), len(all), missed)
	if tooNarrow := len(missed) > len(all)/3 || n.refused > specs/4; tooNarrow && !t.Failed() {
		t.Error("too few fields were reached, or too many Specs refused, for the run to show much")
	}
}

// play creates a resource and updates it three times. Before an update, a second writer may change what the last Spec set.
func (x *trial[R, S, P]) play() {
	from, near := pick(x.T, x.seeds), new(trail)
	seed := parse([]byte(from.spec))
	doc := merged(seed, x.spec(x.T, near, func(edits object) bool {
		return !isFlawed(edits, seed) && !x.looksWrong(nil, with(merged(seed, edits), "selfLink", "projects/demo/"+from.collection))
	}))
	if !x.create(from, doc) {
		if doc = seed; !x.create(from, doc) {
			x.Fatal("the seed is refused")
		}
	}
	for range 3 {
		var last object
		var prune []string
		if oneIn(x.T, 2) {
			last = doc
		}
		if oneIn(x.T, 3) {
			prune = x.prunable
		}
		if theirs := rival(x.T, doc); last != nil && !reflect.DeepEqual(theirs, doc) && oneIn(x.T, 2) {
			x.update(theirs, nil, nil)
		} else if last != nil && oneIn(x.T, 3) {
			x.update(x.draw(near), nil, nil)
		}
		if oneIn(x.T, 5) {
			state := x.state()
			x.sprinkle(state)
			x.put(state)
		}
		if next := x.draw(near); x.update(next, last, prune) {
			doc = next
		}
	}
}

func (x *trial[R, S, P]) draw(near *trail) object {
	before := x.state()
	return x.spec(x.T, near, func(spec object) bool { return !x.looksWrong(before, spec) })
}

func (x *trial[R, S, P]) state() object { return parse(x.server.Get(x.name)) }

func (x *trial[R, S, P]) put(state object) {
	if err := x.server.Put(x.name, string(encode(state))); err != nil {
		x.Fatal(err)
	}
}

func (x *trial[R, S, P]) create(from seed, doc object) (accepted bool) {
	x.tally.resources++
	x.name = fmt.Sprint("projects/demo/", from.collection, "/it", x.tally.resources)
	x.Logf("create %s", encode(doc))
	build := func(overrule []string) (P, error) {
		return x.builder(nil, nil, overrule).BuildCreate(x.name, x.read(doc))
	}
	p, err := build(nil)
	if err != nil {
		x.checkRefusal(err, nil, doc, build)
		return false
	}
	x.apply(p, nil, doc, nil, nil)
	return true
}

// read parses a document, and checks that the Spec survives a JSON round trip.
func (x *trial[R, S, P]) read(doc object) *S {
	if doc == nil {
		return nil
	}
	if doc["name"] != nil {
		doc["name"] = x.name[strings.LastIndexByte(x.name, '/')+1:]
	}
	spec, err := x.parse(encode(doc))
	if err != nil {
		x.Fatalf("ParseSpec(%s): %v", encode(doc), err)
	}
	again := new(S)
	if err := json.Unmarshal(encode(spec), again); err != nil || !reflect.DeepEqual(spec, again) {
		x.Fatalf("round trip of %s: %v\n%s", encode(doc), err, cmp.Diff(spec, again))
	}
	return spec
}

func (x *trial[R, S, P]) current(decode func([]byte, any) error) *R {
	state := new(R)
	if err := decode(x.server.Get(x.name), state); err != nil {
		x.Fatal(err)
	}
	return state
}

func (x *trial[R, S, P]) update(doc, last object, prune []string) (accepted bool) {
	x.Logf("update %s, with LastApplied %t and Prune %v", encode(doc), last != nil, prune)
	current, spec, ownLast := x.current(fieldmask.Unmarshal), x.read(doc), x.read(last)
	b, unchanged := x.builder(wire.Clone(ownLast), prune, nil), []any{x.current(fieldmask.Unmarshal), wire.Clone(spec), wire.Clone(ownLast)}
	p, err := x.builder(ownLast, prune, nil).Build(current, spec)
	if !reflect.DeepEqual([]any{current, spec, ownLast}, unchanged) {
		x.Fatal("Build changed its arguments")
	}
	if err != nil {
		x.checkRefusal(err, x.state(), doc, func(overrule []string) (P, error) { return x.builder(ownLast, prune, overrule).Build(current, spec) })
		return false
	}
	shown := string(encode(p))
	scribble(reflect.ValueOf([]any{current, spec, ownLast, p.Requests()}))
	if again := string(encode(p)); again != shown {
		x.Fatalf("the plan shares memory with its arguments or its requests:\n%s", cmp.Diff(shown, again))
	}
	current = x.current(fieldmask.Unmarshal)
	x.checkPlain(p, b, doc)
	x.checkShuffled(p, b, current, doc)
	x.apply(x.checkBytes(p, b, x.read(doc)), current, doc, last, prune)
	return true
}

// checkPlain compares the plan with that for a state whose zeros were lost.
func (x *trial[R, S, P]) checkPlain(exact P, b builder[R, S, P], doc object) {
	plain, err := b.Build(x.current(json.Unmarshal), x.read(doc))
	state := x.server.Get(x.name)
	first, _ := errors.AsType[*gcpupdate.FieldError](err)
	switch {
	case errors.Is(err, gcpupdate.ErrAmbiguous), lowRisk.Match(state):
		return
	case first != nil && isIgnored(bare(first.Path), exact.Warnings()):
		return // A Spec that contradicts itself is let pass only where it certainly changes nothing.
	case err != nil:
		x.Fatalf("on a plain state: %v", err)
	}
	for _, w := range plain.Warnings() {
		isZero := func(value any) bool { return spell(value) == "" }
		if !slices.Contains(exact.Warnings(), w) && slices.ContainsFunc(valuesAt(doc, bare(w.Path)), isZero) {
			return // The Spec's zero is taken as met.
		}
	}
	if diff := cmp.Diff(effects(state, exact.Requests()), effects(state, plain.Requests())); diff != "" {
		x.Fatalf("-exact +plain:\n%s\n%s%s", diff, exact, plain)
	}
}

func (x *trial[R, S, P]) checkShuffled(p P, b builder[R, S, P], current *R, doc object) {
	shuffled, state := parse(encode(doc)), x.state()
	shuffle(x.T, shuffled)
	shuffle(x.T, state)
	other := new(R)
	if err := fieldmask.Unmarshal(encode(state), other); err != nil {
		x.Fatal(err)
	}
	q, err := b.Build(other, x.read(shuffled))
	if err != nil || q.Empty() != p.Empty() {
		x.Fatalf("shuffled to %s: %v\n%s%v", encode(shuffled), err, p, q)
	}
	if diff := cmp.Diff(leaves(x.predicted(p, current)), leaves(x.predicted(q, other))); diff != "" {
		x.Fatalf("-as given +shuffled:\n%s", diff)
	}
}

func (x *trial[R, S, P]) predicted(p P, current *R) object {
	predicted, err := x.predict(p, current)
	if err != nil {
		x.Fatalf("Predict: %v", err)
	}
	return parse(encode(predicted))
}

func (x *trial[R, S, P]) apply(p P, current *R, doc, last object, prune []string) {
	x.Logf("%s", p)
	if strings.Contains(fmt.Sprintf("%v %+v %s", p, p.Requests(), encode(p)), secret) {
		x.Fatal("the plan shows a secret")
	}
	if p.Empty() != (len(p.Changes()) == 0) && current != nil {
		x.Fatal("Empty disagrees with Changes")
	}
	var before object
	if current != nil {
		before = x.state()
	}
	requests := len(x.server.Requests())
	if _, err := x.client.Apply(x.Context(), p); err != nil {
		x.Fatalf("Apply: %v", err)
	}
	x.checkSent(p, requests)
	after := x.state()
	x.Logf("state %s", encode(after))
	if p.Empty() {
		x.tally.empty++
	} else {
		x.tally.applied++
	}
	fields(x.root, doc, func(field string) { x.tally.reached[field] = true })

	if line := broken(x.constraints, before, after); line != "" {
		x.Fatalf("the Spec was accepted, but its result breaks %q", line)
	}
	if path := mispredicted(x.predicted(p, current), after); path != "" {
		x.Fatalf("%s is not as predicted: %s", path, encode(x.predicted(p, current)))
	}
	if path := unlisted(before, after, p.Changes()); path != "" && current != nil {
		x.Fatalf("%s changed, but the plan does not list it", path)
	}
	again, err := x.client.Plan(x.Context(), x.name, x.read(doc))
	if current == nil && err != nil && x.unsendable(after, doc) != "" {
		return // A create can leave a field to the server by a null, but an update cannot.
	}
	if err != nil || !again.Empty() {
		x.Fatalf("planning again: %v\n%v", err, again)
	}
	s := step{outlineOf(before, nil), outlineOf(doc, before), outlineOf(last, before), outlineOf(after, nil), prune, p.Changes(), again.Warnings()}
	if fault := s.fault(before, doc, after); fault != "" {
		x.Fatal(fault)
	}
	if delete(doc, "nodeCount"); prune != nil {
		if again, err := x.builder(x.read(doc), prune, nil).Build(x.current(fieldmask.Unmarshal), x.read(doc)); err != nil || !again.Empty() {
			x.Fatalf("planning again with Prune and LastApplied: %v\n%v", err, again)
		}
	}
}

// scribble overwrites all that v leads to.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		scribble(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			scribble(v.Index(i))
		}
	case reflect.Map:
		v.Clear()
	case reflect.Struct:
		for _, field := range v.Fields() {
			scribble(field)
		}
	}
	if v.CanSet() {
		v.SetZero()
	}
}
