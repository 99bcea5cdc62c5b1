// Package enginetest holds a toy resource, a [Fleet], with a field for each kind
// of rule, and runs the table tests of the engine's passes on it.
package enginetest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/codec"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/engine/diff"
	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/specdoc"
)

// A Row is one case. Its documents are YAML without the outer braces.
type Row struct {
	Name              string
	State, Spec, Last string
	// Prune and Overrule each hold one path, if any.
	Prune, Overrule string
	// Plain decodes the state as Google's client does, and Blocks takes the style [schema.WholeBlocks].
	Plain, Blocks, Create, AllowUnsafe bool
	// Rules adds to the toy's, and Edit does to the inputs what no document can.
	Rules schema.Table
	Edit  func(*Fleet, *Spec)

	// Want is the outcome, in the form that the test gives. Where that is a document, "" is none and "{}" an empty one.
	Want string
	// Says holds the errors as "kind path", then the warnings as "warning path", then the reasons for changes
	// as "why path", all joined by "; ". Each may go on with ": " and some words of its text.
	Says string
}

// Each runs a test for each row.
func Each(t *testing.T, rows []Row, test func(*testing.T, Row)) {
	for _, row := range rows {
		t.Run(row.Name, func(t *testing.T) { test(t, row) })
	}
}

// Must returns v, and panics on an error.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func braced(members string) []byte {
	if !strings.HasPrefix(members, "{") {
		members = "{" + members + "}"
	}
	return []byte(strings.Join(strings.Fields(members), " "))
}

// JSON returns a document as JSON, with its members sorted.
func JSON(members string) []byte {
	var doc any
	Must(0, yaml.Unmarshal(braced(members), &doc))
	return Must(json.Marshal(doc))
}

// Exact decodes a state with its zeros.
func Exact(members string) *Fleet {
	fleet := new(Fleet)
	return Must(fleet, codec.Unmarshal(JSON(members), fleet))
}

// Parse reads a Spec.
func Parse(members string) *Spec {
	spec := new(Spec)
	return Must(spec, specdoc.Parse(braced(members), spec, func(reflect.Type, string) bool { return false }))
}

// Schema returns the row's schema.
func (r Row) Schema() *schema.Schema {
	style := schema.MergePatch
	if r.Blocks {
		style = schema.WholeBlocks
	}
	if r.Rules == nil {
		return Schema(style)
	}
	return Schema(style, r.Rules)
}

// Input returns the row as the engine takes it, in the project "p".
func (r Row) Input() engine.Input {
	current, desired := Exact(r.State), Parse(r.Spec)
	if r.Plain {
		current = new(Fleet)
		Must(0, json.Unmarshal(JSON(r.State), current))
	}
	if r.Edit != nil {
		r.Edit(current, desired)
	}
	in := engine.Input{
		Base: link.Base{Project: "p"}, Current: current, Desired: desired, Create: r.Create, AllowUnsafe: r.AllowUnsafe,
		Prune: strings.Fields(r.Prune), Overrule: strings.Fields(r.Overrule),
	}
	if r.Last != "" {
		in.LastApplied = Parse(r.Last)
	}
	return in
}

// View returns the row as the passes read it.
func (r Row) View() (*state.View, *state.Want) {
	root, in := r.Schema().Root, r.Input()
	cx := &state.Context{Base: in.Base, RootWas: in.Current, RootNow: in.Current, Creating: r.Create, AllowUnsafe: r.AllowUnsafe}
	want := state.WantOf(root, reflect.ValueOf(in.Desired).Elem())
	if r.Prune != "" {
		want.Prune = want.Prune.With(root.Path(r.Prune))
	}
	return new(cx.View(root, reflect.ValueOf(in.Current))), &want
}

// Draft restores the zeros of the row's state, and takes its draft through some passes.
func (r Row) Draft(passes ...func(*draft.Object)) (*draft.Object, *report.Report) {
	v, want := r.View()
	problems := &report.Report{Overrule: strings.Fields(r.Overrule)}
	zeros.Restore(v.Context, v.Type, v.Now.Addr(), problems.At(nil))
	d := draft.New(v.Context, v.Type, v.Now.Addr(), *want, problems)
	for _, pass := range passes {
		pass(d)
	}
	return d, problems
}

// CheckPasses checks what some passes say. Want is the whole state after them, or "" if it is unchanged or refused.
func (r Row) CheckPasses(t *testing.T, passes ...func(*draft.Object)) {
	t.Helper()
	untouched, _ := r.Draft()
	d, problems := r.Draft(passes...)
	var after any
	var changes []gcpupdate.Change
	if d.IsChanged() && problems.Err() == nil {
		after = d.RootNow
		for _, c := range diff.Object(d) {
			changes = append(changes, c.Change)
		}
	}
	r.CheckSays(t, problems, changes...)
	CheckDoc(t, r.Want, after)
	Equal(t, untouched.RootWas, d.RootWas)
}

// CheckSays compares the problems, and the reasons for changes, with Says.
func (r Row) CheckSays(t *testing.T, problems *report.Report, changes ...gcpupdate.Change) {
	t.Helper()
	want := strings.Split(r.Says, "; ")
	var got []string
	add := func(kind any, path, detail string) {
		head := strings.TrimSpace(fmt.Sprint(kind, " ", path))
		said := head + ": " + detail
		if i := len(got); i < len(want) {
			if wanted, words, _ := strings.Cut(want[i], ": "); wanted == head && strings.Contains(detail, words) {
				said = want[i]
			}
		}
		got = append(got, said)
	}
	for _, e := range problems.Errors {
		add(e.Kind, e.Path, e.Detail)
	}
	for _, w := range problems.Warnings {
		add("warning", w.Path, w.Detail)
	}
	for _, c := range changes {
		if c.Reason != "" {
			add("why", c.Path, c.Reason)
		}
	}
	Equal(t, r.Says, strings.Join(got, "; "))
}

// CheckDoc compares the wire bytes of a value with a document. Nil goes with "".
func CheckDoc(t *testing.T, want string, value any) {
	t.Helper()
	var got string
	if value != nil {
		got = string(JSON(string(Must(json.Marshal(value)))))
	}
	if want != "" {
		want = string(JSON(want))
	}
	Equal(t, want, got)
}

// Equal fails the test unless two values are equal.
func Equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if text, ok := any(want).(string); ok && text != any(got) {
		t.Errorf("\n got %v\nwant %v", got, want)
	} else if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
