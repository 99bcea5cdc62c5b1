// Package draft holds what goes from pass to pass: a tree with a node for each
// object that the plan may change. A node has the object as it was and a shallow
// copy to write. All else is shared with the state before, so comparing pointers
// finds what changed.
package draft

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// An Object is the draft of one of Google's structs.
type Object struct {
	state.View
	Want state.Want
	// Mark is where match stopped in it.
	Mark match.Bookmark
	// Parent is nil for the resource. Via is its field that leads here.
	Parent *Object
	Via    *schema.Field
	// Doubts are the changes that the merge could not tell from none.
	Doubts []Doubt
	// Children and Lists are the drafts within it.
	Children []*Object
	Lists    []*List

	edit    state.Edit
	report  *report.Report
	index   int  // in its list
	isStray bool // See [List.Strays].
	// created says that a new object is wanted even if it stays empty.
	created                  bool
	written, refused, resent []*schema.Field
	// reasons are by field, by "field.key" for an entry, and by "" for the object's going.
	reasons map[string]string
}

// A Doubt is a change that may be none, since a zero was lost.
type Doubt struct {
	Field *schema.Field
	// Value is invalid for a null.
	Value   reflect.Value
	Verdict state.Verdict
	Reason  string
}

// New returns the draft of a resource, which must not change while the draft is in use.
func New(cx *state.Context, t *schema.Type, resource reflect.Value, want state.Want, to *report.Report) *Object {
	d := &Object{Want: want, report: to, created: cx.Creating}
	d.open(cx, t, resource)
	cx.RootNow = d.Pointer
	return d
}

// open takes a pointer to the object as it was, which may be nil or invalid.
func (d *Object) open(cx *state.Context, t *schema.Type, pointer reflect.Value) {
	d.View = cx.View(t, reflect.New(t.Type))
	d.Edit = &d.edit
	if pointer.IsValid() && !pointer.IsNil() {
		d.edit.Was = pointer.Elem()
		d.Now.Set(d.edit.Was)
		*t.Forced(d.Now) = slices.Clone(*t.Forced(d.Now))
	}
}

func (d *Object) enter(f *schema.Field, pointer, spec reflect.Value) *Object {
	c := &Object{Want: d.Want.Within(f, spec), Parent: d, Via: f, report: d.report}
	c.open(d.Context, f.Elem, pointer)
	return c
}

// Drafted returns the draft of the object in a field, or nil.
func (d *Object) Drafted(f *schema.Field) *Object {
	if i := slices.IndexFunc(d.Children, func(c *Object) bool { return c.Via == f }); i >= 0 {
		return d.Children[i]
	}
	return nil
}

// Child returns the draft of the object in a field, and starts it if need be. Its changes count once it commits.
func (d *Object) Child(f *schema.Field) *Object {
	if c := d.Drafted(f); c != nil {
		return c
	}
	c := d.enter(f, d.Was().Field(f.Index), f.Given(d.Want.Spec))
	if d.Value(f).IsNil() && c.Existed() { // It has been dropped.
		c.Now.SetZero()
		c.written = slices.Clone(c.Type.Fields)
	}
	d.Children = append(d.Children, c)
	return c
}

// Was returns the object as it was, or an empty one.
func (d *Object) Was() reflect.Value {
	if !d.Existed() {
		return d.Type.Empty.Elem()
	}
	return d.edit.Was
}

// Existed reports whether the current state has the object.
func (d *Object) Existed() bool { return d.edit.Was.IsValid() }

// Create makes a new object exist, even if it stays empty.
func (d *Object) Create() { d.created = true }

// Set writes a field. An invalid value removes it. The reason is for a change that the Spec did not ask for.
func (d *Object) Set(f *schema.Field, value reflect.Value, reason string) {
	d.Children = slices.DeleteFunc(d.Children, func(c *Object) bool { return c.Via == f })
	d.Lists = slices.DeleteFunc(d.Lists, func(l *List) bool { return l.Field == f })
	d.put(f, value)
	d.Explain(f.Name, reason)
}

func (d *Object) put(f *schema.Field, value reflect.Value) {
	if !d.Wrote(f) {
		d.written = append(d.written, f)
	}
	if value.IsValid() {
		d.Type.Set(d.Now, f.Field, value)
	} else {
		d.Type.Unset(d.Now, f.Field)
	}
}

// SetAt is [Object.Set] for a field that may lie in an object within.
func (d *Object) SetAt(r schema.Ref, value reflect.Value, reason string) {
	if len(r) == 1 {
		d.Set(r[0], value, reason)
		return
	}
	c := d.Child(r[0])
	c.SetAt(r[1:], value, reason)
	c.Explain("", reason)
	c.Commit()
}

// Decide makes a doubtful change.
func (d *Object) Decide(doubt Doubt) {
	if d.Set(doubt.Field, doubt.Value, doubt.Reason); !doubt.Value.IsValid() {
		d.edit.Cleared = append(d.edit.Cleared, doubt.Field)
	}
}

// Explain records why something changes, unless the reason is "".
func (d *Object) Explain(name, reason string) {
	if reason == "" {
		return
	}
	if d.reasons == nil {
		d.reasons = map[string]string{}
	}
	d.reasons[name] = reason
}

// Reason returns what [Object.Explain] recorded.
func (d *Object) Reason(name string) string { return d.reasons[name] }

// Commit shows the object in its parent as it now is. One that a change has emptied goes.
func (d *Object) Commit() {
	switch {
	case !d.IsChanged() && d.Existed():
		d.Parent.put(d.Via, d.Was().Addr())
	case !d.IsChanged():
		d.Parent.put(d.Via, reflect.Value{})
	case d.Type.Shape == schema.Plain && !d.created && d.isEmpty():
		d.Parent.put(d.Via, reflect.Value{})
		d.Parent.Explain(d.Via.Name, d.Reason(""))
	default:
		d.Parent.put(d.Via, d.Now.Addr())
	}
}

// isEmpty reports whether the object holds nothing. A zero that it may have had
// counts, except for a slight one in a list, which is re-sent without it.
func (d *Object) isEmpty() bool {
	if d.Existed() && len(d.Unknown.Of(schema.Address(d.Was()))) > 0 {
		return false
	}
	inList := d.Inside(func(via *schema.Field) bool { return via.Kind == schema.Items })
	mayHold := func(f *schema.Field) bool {
		p := d.Presence(f)
		return p == schema.Unknown || p.IsLost() && !inList
	}
	return !slices.ContainsFunc(d.Type.Fields, d.Sends) && !slices.ContainsFunc(d.Type.Foreign, d.Sends) && !slices.ContainsFunc(d.Type.WithZeros, mayHold)
}

// Inside reports whether any field on the way to the object is of some kind.
func (d *Object) Inside(is func(via *schema.Field) bool) bool {
	return d.Parent != nil && (is(d.Via) || d.Parent.Inside(is))
}

// Each calls visit for each draft in the tree, children first.
func (d *Object) Each(visit func(*Object)) {
	for _, f := range d.Type.Nested {
		if c := d.Drafted(f); c != nil {
			c.Each(visit)
		} else if l := d.DraftedList(f); l != nil {
			for _, item := range l.Items {
				if item.Draft != nil && !item.Gone {
					item.Draft.Each(visit)
				}
			}
			for _, stray := range l.Strays {
				stray.Each(visit)
			}
		}
	}
	visit(d)
}

// Path returns where the object is.
func (d *Object) Path() fieldpath.Path {
	if d.Parent == nil {
		return nil
	}
	switch path := d.Parent.Path().Field(d.Via.Name); {
	case d.Via.Kind != schema.Items:
		return path
	case d.isStray && d.Type.IsAnonymous(d.Want.Spec):
		return path.Item(strconv.Itoa(d.index))
	case d.Existed():
		return path.Item(d.Type.Label(d.Base, d.Was(), d.index))
	case d.Type.Key != nil && d.Want.Spec.IsValid(): // Its key may not be written yet, or be invalid.
		return path.Item(d.Type.SpecLabel(d.Base, d.Want.Spec, d.index))
	default:
		return path.Item(d.Type.Label(d.Base, d.Now, d.index))
	}
}

// Place returns where to report on the object.
func (d *Object) Place() report.Place { return d.report.At(d) }

// ForgetSpec lets go of the caller's memory, once no pass needs it.
func (d *Object) ForgetSpec() {
	d.Want, d.Mark, d.Doubts = state.Want{}, match.Bookmark{}, nil
	for _, l := range d.Lists {
		l.pairing = match.Pairing{}
		for i := range l.Items {
			l.Items[i].Spec, l.Items[i].mark = reflect.Value{}, match.Bookmark{}
		}
	}
}
