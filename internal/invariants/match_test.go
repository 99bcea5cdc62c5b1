package invariants

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/resolve"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/validate"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// testMatch shows that engine.Run loses nothing by its short cut, and takes it wherever it can.
func (s subject[R, S, P]) testMatch(t *testing.T) {
	server := gcptest.NewServer()
	defer server.Close()
	at := slices.IndexFunc(schema.Declared, func(get func() *schema.Schema) bool { return get().Root.Type == reflect.TypeFor[R]() })
	root := schema.Declared[at]().Root
	var same, different, takenBack int
	rapid.Check(t, func(t *rapid.T) {
		from, near := pick(t, s.seeds), new(trail)
		name, doc := "projects/demo/"+from.collection+"/it", parse([]byte(from.spec))
		for range 2 {
			doc = merged(doc, s.spec(t, near, func(spec object) bool { return !s.looksWrong(nil, merged(doc, spec)) && !isFlawed(spec, doc) }))
		}
		if isFlawed(doc, nil) {
			return
		}
		if err := server.Put(name, string(encode(doc))); err != nil {
			t.Fatal(err)
		}
		got := quoted(root, parse(server.Get(name)))
		t.Logf("state %s", got)
		for range 6 {
			doc, current, prune := s.echo(t, parse(got), near), new(R), pick(t, [][]string{nil, nil, s.prunable})
			plain := oneIn(t, 3)
			t.Logf("Spec %s, with Prune %v, on a plain state: %t", encode(doc), prune, plain)
			spec, err := s.parse(encode(doc))
			if err != nil {
				t.Fatal(err)
			}
			if err := map[bool]func([]byte, any) error{true: json.Unmarshal, false: fieldmask.Unmarshal}[plain](got, current); err != nil {
				t.Fatal(err)
			}
			switch o := runPasses(root, current, spec, prune); {
			case o.same && (o.wrote || !o.idle):
				t.Fatalf("match says Same, but the passes do not: %+v", o)
			case o.same:
				same++
			case !o.idle:
				different++
			case o.wrote: // Only the rules know that what the Spec asks for comes to nothing.
				takenBack++
			default:
				t.Fatal("match finds a difference, but the merge writes and says nothing")
			}
		}
	})
	t.Logf("%d the same, %d different, %d written and taken back", same, different, takenBack)
	if all := same + different + takenBack; min(same, different) < all/5 || takenBack > all/50 {
		t.Error("one outcome is too rare for the run to show much, or the short cut is missed too often")
	}
}

// quoted returns the JSON of a state, with its 64-bit numbers in quotes.
func quoted(t *schema.Type, doc object) []byte {
	eachObject("", doc, func(path string, doc object) {
		for name, value := range doc {
			if ref, err := t.Lookup((path + "." + name)[1:]); err == nil && ref.Last().Quoted {
				doc[name] = fmt.Sprint(value)
			}
		}
	})
	return encode(doc)
}

// An outcome is what the match and the other passes make of one input.
type outcome struct {
	// wrote is about the merge alone, and idle says that in the end nothing has changed or been reported.
	same, wrote, idle bool
	report.Report
}

// runPasses is engine.Run without its short cut. It changes the current state.
func runPasses(t *schema.Type, current, spec any, prune []string) *outcome {
	o, cx := new(outcome), &state.Context{Base: link.Base{Project: "demo"}, RootWas: current, RootNow: current}
	want := state.WantOf(t, reflect.ValueOf(spec).Elem())
	for _, path := range prune {
		want.Prune = want.Prune.With(t.Path(path))
	}
	o.same = match.Object(new(cx.View(t, reflect.ValueOf(current))), &want) == state.Same

	zeros.Restore(cx, t, reflect.ValueOf(current), o.At(nil))
	root := draft.New(cx, t, reflect.ValueOf(current), want, &o.Report)
	merge.Object(root)
	o.wrote = root.IsChanged()
	resolve.Resource(root)
	validate.Resource(root)
	o.idle = !root.IsChanged() && len(o.Errors)+len(o.Warnings) == 0
	return o
}
