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
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "400"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var hurried = gcpupdate.Options{Pause: time.Nanosecond}

type plan[R any] interface {
	Empty() bool
	Requests() []gcpupdate.Request
	Changes() []gcpupdate.Change
	Warnings() []gcpupdate.Warning
	Predict(*R) (*R, error)
	String() string
}

type client[S, P any] interface {
	Plan(context.Context, string, *S) (P, error)
	Apply(context.Context, P) (gcpupdate.Result, error)
}

// A seed is a valid Spec that random edits are laid over, to make a new resource.
type seed struct{ collection, spec string }

type subject[R, S any, P plan[R]] struct {
	pkg      string
	seeds    []seed
	prunable []string
	*vocabulary
	parse  func([]byte) (*S, error)
	build  func(current *R, desired, last *S, prune []string) (P, error)
	create func(string, *S) (P, error)
	dial   func(*gcptest.Server) (client[S, P], error)
}

// A trial is one resource, and the Specs that are applied to it.
type trial[R, S any, P plan[R]] struct {
	subject[R, S, P]
	*rapid.T
	server *gcptest.Server
	client client[S, P]
	name   string
	tally  *tally
}

type tally struct {
	cases, applied, empty, refused int
	reached                        map[string]bool
}

func (s subject[R, S, P]) run(t *testing.T) {
	s.load(t, s.pkg)
	x := trial[R, S, P]{subject: s, server: gcptest.NewServer(), tally: &tally{reached: map[string]bool{}}}
	defer func() { x.server.Close() }()
	rapid.Check(t, func(t *rapid.T) {
		if x.tally.cases%200 == 0 { // A server remembers every request.
			x.server.Close()
			x.server = gcptest.NewServer()
			var err error
			if x.client, err = s.dial(x.server); err != nil {
				t.Fatal(err)
			}
		}
		x.T = t
		x.tally.cases++
		x.play()
	})
	all := s.allFields()
	missed := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(field string) bool { return x.tally.reached[field] })
	t.Logf("%d cases: %d plans applied, %d empty, %d refused. Accepted Specs reached %d of %d writable fields. Missed: %v",
		x.tally.cases, x.tally.applied, x.tally.empty, x.tally.refused, len(all)-len(missed), len(all), missed)
	if len(missed) > len(all)/3 && !t.Failed() {
		t.Error("too few fields were reached for the run to show much")
	}
}

func (x trial[R, S, P]) play() {
	from := pick(x.T, x.seeds)
	x.name = "projects/demo/" + strings.Replace(from.collection, "/clusters/c/", fmt.Sprintf("/clusters/c%d/", x.tally.cases), 1) + "/it"
	var near [][]*wire.Field
	doc := parse([]byte(from.spec))
	overlay(doc, x.spec(x.T, &near))
	if x.pkg != "nodepool" {
		x.name += fmt.Sprint(x.tally.cases)
	}
	p, err := x.create(x.name, x.read(doc))
	if x.refused(err) {
		doc = parse([]byte(from.spec))
		if p, err = x.create(x.name, x.read(doc)); err != nil {
			x.Fatalf("creating the seed: %v", err)
		}
	}
	x.Logf("create %s", encode(doc))
	x.apply(p, nil, doc, nil)

	for range 3 {
		var last *S
		var prune []string
		if oneIn(x.T, 2) {
			last = x.read(doc)
		}
		if oneIn(x.T, 3) {
			prune = x.prunable
		}
		next := x.spec(x.T, &near)
		x.Logf("update %s, with LastApplied %t and Prune %v", encode(next), last != nil, prune)
		if x.update(next, last, prune) {
			doc = next
		}
	}
}

// read parses a document, and checks that the Spec survives a JSON round trip.
func (x trial[R, S, P]) read(doc object) *S {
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

func (x trial[R, S, P]) refused(err error) bool {
	if err == nil {
		return false
	}
	x.Logf("refused: %v", err)
	if _, ok := errors.AsType[gcpupdate.Errors](err); !ok || errors.Is(err, gcpupdate.ErrAmbiguous) || strings.Contains(err.Error(), secret) {
		x.Fatalf("the error has no kind, is ambiguous on an exact state, or shows a secret: %v", err)
	}
	x.tally.refused++
	return true
}

func (x trial[R, S, P]) current(decode func([]byte, any) error) *R {
	state := new(R)
	if err := decode(x.server.Get(x.name), state); err != nil {
		x.Fatal(err)
	}
	return state
}

func (x trial[R, S, P]) update(doc object, last *S, prune []string) (accepted bool) {
	current, spec, ownLast := x.current(fieldmask.Unmarshal), x.read(doc), wire.Clone(last)
	p, err := x.build(current, spec, ownLast, prune)
	if !reflect.DeepEqual(current, x.current(fieldmask.Unmarshal)) || !reflect.DeepEqual(spec, x.read(doc)) || !reflect.DeepEqual(last, ownLast) {
		x.Fatal("Build changed its arguments")
	}
	if x.refused(err) {
		return false
	}
	shown := string(encode(p))
	scribble(reflect.ValueOf([]any{current, spec, ownLast, p.Requests()}))
	if again := string(encode(p)); again != shown {
		x.Fatalf("the plan shares memory with its arguments or its requests:\n%s", cmp.Diff(shown, again))
	}
	current = x.current(fieldmask.Unmarshal)
	x.checkPlain(p, doc, last, prune)
	x.checkShuffled(p, current, doc, last, prune)
	x.apply(p, current, doc, prune)
	return true
}

// checkPlain compares the plan with that for a state whose zeros were lost.
func (x trial[R, S, P]) checkPlain(exact P, doc object, last *S, prune []string) {
	plain, err := x.build(x.current(json.Unmarshal), x.read(doc), last, prune)
	state := x.server.Get(x.name)
	if errors.Is(err, gcpupdate.ErrAmbiguous) || lowRisk.Match(state) {
		return
	} else if first, ok := errors.AsType[*gcpupdate.FieldError](err); ok && excused(itemKey.ReplaceAllString(first.Path, ""), exact.Warnings()) {
		return // A Spec that contradicts itself is let pass only where it certainly changes nothing.
	} else if err != nil {
		x.Fatalf("on a plain state: %v", err)
	}
	if strings.Contains(plain.String(), "taken to be zero") {
		return
	}
	if diff := cmp.Diff(effects(state, exact.Requests()), effects(state, plain.Requests())); diff != "" {
		x.Fatalf("-exact +plain:\n%s\n%s%s", diff, exact, plain)
	}
}

func (x trial[R, S, P]) checkShuffled(p P, current *R, doc object, last *S, prune []string) {
	shuffled, state := parse(encode(doc)), parse(x.server.Get(x.name))
	shuffle(x.T, shuffled, "")
	shuffle(x.T, state, "")
	other := new(R)
	if err := fieldmask.Unmarshal(encode(state), other); err != nil {
		x.Fatal(err)
	}
	q, err := x.build(other, x.read(shuffled), last, prune)
	if err != nil || q.Empty() != p.Empty() {
		x.Fatalf("shuffled to %s: %v\n%s%v", encode(shuffled), err, p, q)
	}
	if diff := cmp.Diff(leaves(x.predict(p, current)), leaves(x.predict(q, other))); diff != "" {
		x.Fatalf("-as given +shuffled:\n%s", diff)
	}
}

func (x trial[R, S, P]) predict(p P, current *R) object {
	predicted, err := p.Predict(current)
	if err != nil {
		x.Fatalf("Predict: %v", err)
	}
	return parse(encode(predicted))
}

func (x trial[R, S, P]) apply(p P, current *R, doc object, prune []string) {
	x.Logf("%s", p)
	if strings.Contains(fmt.Sprintf("%v %+v %s", p, p.Requests(), encode(p)), secret) {
		x.Fatal("the plan shows a secret")
	}
	if p.Empty() != (len(p.Changes()) == 0) && current != nil {
		x.Fatal("Empty disagrees with Changes")
	}
	before := object{}
	if current != nil {
		before = parse(x.server.Get(x.name))
	}
	if _, err := x.client.Apply(x.Context(), p); err != nil {
		x.Fatalf("Apply: %v", err)
	}
	after := parse(x.server.Get(x.name))
	x.Logf("state %s", encode(after))
	if p.Empty() {
		x.tally.empty++
	} else {
		x.tally.applied++
	}
	fields(x.root, doc, func(field string) { x.tally.reached[field] = true })

	again, err := x.client.Plan(x.Context(), x.name, x.read(doc))
	if current == nil && err != nil && strings.Contains(err.Error(), "cannot be cleared") {
		return // A create can leave a field to the server, but an update cannot.
	}
	if err != nil || !again.Empty() {
		x.Fatalf("planning again: %v\n%v", err, again)
	}
	if delete(doc, "nodeCount"); prune != nil {
		if again, err := x.build(x.current(fieldmask.Unmarshal), x.read(doc), x.read(doc), prune); err != nil || !again.Empty() {
			x.Fatalf("planning again with Prune and LastApplied: %v\n%v", err, again)
		}
	}
	if path := unmet(doc, after, ""); path != "" && !excused(path, again.Warnings()) {
		x.Fatalf("%s is not what the Spec asked for", path)
	}
	if strings.Contains(p.String(), "GKE forces SHORT_LIVED") {
		return // GKE replaces the upgrade settings, as the plan warns.
	}
	if path := mispredicted(x.predict(p, current), after); path != "" {
		x.Fatalf("%s is not as predicted: %s", path, encode(x.predict(p, current)))
	}
	if path := unlisted(before, after, p.Changes()); path != "" && current != nil {
		x.Fatalf("%s changed, but the plan does not list it", path)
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
