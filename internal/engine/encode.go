package engine

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/codec"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Encode returns the bytes of a body that nothing else uses. Each object that it
// re-sends keeps the members that Google's struct lacks, if the state was a [Read].
func (r *Result) Encode(body func(*Writer) any) ([]byte, error) {
	return r.encode(&Writer{r: r, shares: true}, body, r.read)
}

// EncodeOn is [Result.Encode] for a body that is about to be sent, and that the caller
// may keep. It takes those members, and the zeros that the state had lost, from the latest read.
func (r *Result) EncodeOn(latest *Read, body func(*Writer) any) ([]byte, error) {
	if r.cx.Creating { // No read shows it yet, but it may inherit from one.
		latest = r.read
	}
	return r.encode(r.Writer(), body, latest)
}

func (r *Result) encode(w *Writer, body func(*Writer) any, read *Read) ([]byte, error) {
	hasNews := read != nil && (read.Unknown != nil || r.anyLost || r.isOtherVersion(read))
	if r.root == nil || !hasNews {
		return codec.Marshal(body(w), nil)
	}
	w.sources = map[any]any{}
	c := carrier{Result: r, read: read, sources: w.sources, counterparts: map[any]counterpart{}}
	c.pair(r.schema.Root, r.before(), reflect.ValueOf(read.State))
	return codec.Marshal(body(w), c.members)
}

// A carrier gives the objects of a body what only a read knows of them.
type carrier struct {
	*Result
	read    *Read
	sources map[any]any
	// counterparts leads from each object of the state before to that of the read.
	counterparts map[any]counterpart
}

type counterpart struct {
	t       *schema.Type
	pointer reflect.Value
}

func (c *carrier) pair(t *schema.Type, was, read reflect.Value) {
	if was.IsNil() || read.IsNil() {
		return
	}
	c.counterparts[was.Interface()] = counterpart{t, read}
	for _, f := range t.Nested {
		switch a, b := was.Elem().Field(f.Index), read.Elem().Field(f.Index); {
		case f.Kind == schema.Block:
			c.pair(f.Elem, a, b)
		case a.Pointer() == b.Pointer():
			for i := range a.Len() {
				c.pair(f.Elem, a.Index(i), b.Index(i))
			}
		default: // A later read may have the items in another order.
			for i, j := range c.cx.Pair(f.Elem, a, b) {
				if j >= 0 {
					c.pair(f.Elem, a.Index(i), b.Index(j))
				}
			}
		}
	}
}

func (c *carrier) members(object any) []codec.Member {
	if source, ok := c.sources[object]; ok {
		object = source
	}
	read, ok := c.counterparts[c.origin(object)]
	if !ok {
		return nil
	}
	members := c.unknownMembers(object, read)
	now := c.cx.View(read.t, reflect.ValueOf(object))
	now.Edit = c.editOf(object)
	for _, f := range read.t.WithZeros {
		wasZero := read.t.IsForced(read.pointer.Elem(), f.Field)
		if wasZero && now.Presence(f).IsLost() && hasRoomFor(&now, f) {
			members = append(members, codec.Member{Name: f.Name, Value: zeroOf(f)})
		}
	}
	return members
}

// unknownMembers returns those that an object of the state after keeps, in a list with no room to append.
func (c *carrier) unknownMembers(object any, read counterpart) []codec.Member {
	members := slices.Clip(c.read.Unknown.Of(read.pointer.Interface()))
	if c.isOtherVersion(c.read) { // What that version does not show is still there.
		for _, m := range c.cx.Unknown.Of(c.origin(object)) {
			if !slices.ContainsFunc(members, func(shown codec.Member) bool { return shown.Name == m.Name }) {
				members = append(members, m)
			}
		}
	}
	if d := c.drafts[object]; d != nil && members != nil {
		members = slices.DeleteFunc(slices.Clone(members), func(m codec.Member) bool {
			return slices.ContainsFunc(read.t.Fields, func(f *schema.Field) bool { return f.BetaName != "" && f.BetaName == m.Name && d.Differs(f) })
		})
	}
	return slices.Clip(members)
}

// isOtherVersion reports whether a read comes from another version of the API than the state did.
func (r *Result) isOtherVersion(read *Read) bool {
	return r.read != nil && r.read.SelfLink != read.SelfLink
}

// hasRoomFor reports whether the merged object's rules allow it to have a field.
func hasRoomFor(v *state.View, f *schema.Field) bool {
	forbids := func(rule *schema.Forbid) bool {
		return rule.Field[0] == f && rule.Why(v.RootNow, v.Pointer) != ""
	}
	isOurs := func(side []schema.Ref) bool { return side[0][0] == f }
	isSent := func(side []schema.Ref) bool { return v.Sends(side[0][0]) }
	isTaken := func(c schema.Choice) bool { return slices.ContainsFunc(c, isOurs) && slices.ContainsFunc(c, isSent) }
	return !slices.ContainsFunc(v.Type.Forbids, forbids) && !slices.ContainsFunc(v.Type.OneOf, isTaken)
}

func zeroOf(f *schema.Field) []byte {
	switch {
	case f.Quoted:
		return []byte(`"0"`)
	case f.Type.Kind() == reflect.String:
		return []byte(`""`)
	case f.Type.Kind() == reflect.Bool:
		return []byte("false")
	}
	return []byte("0")
}
