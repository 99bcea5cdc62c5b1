package engine

import (
	"reflect"
	"slices"
	"sync"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// An Input is what to merge. Current, Desired and LastApplied are pointers, and only the last may be nil.
type Input struct {
	Base                          link.Base
	Current, Desired, LastApplied any
	Prune, Overrule               []string
	// Create says that Current is only the seed of a new resource.
	Create bool
}

// maxDepth exceeds the nesting of every Spec.
const maxDepth = 12

// A merger is the state of one walk.
type merger struct {
	*Result
	creating  bool
	prune     []ref
	start     any // the resource as the walk found it
	stack     [maxDepth]frame
	key       []byte // scratch space
	bookmarks [maxDepth]bookmark

	// settled says that the state is our own copy, in which each zero is forced, marked as lost, or absent.
	settled bool
	// probing turns writes off, and ends the walk at the first.
	probing bool
	// writes counts the changes that are certain, and doubts lists those that depend on a lost zero.
	writes int
	doubts []string
	// lostKey is set when a key that was just built depends on a lost zero.
	lostKey bool
}

var mergers = sync.Pool{New: func() any { return new(merger) }}

// Merge returns what becomes of the current state under the Spec. It changes
// no argument, and the result shares no memory with them.
func (s *Schema) Merge(in Input) *Result {
	r := &Result{schema: s, Base: in.Base, overrule: in.Overrule}
	m := mergers.Get().(*merger)
	m.Result, m.creating = r, in.Create
	m.parsePrune(in.Prune)
	current := reflect.ValueOf(in.Current)
	if in.Create || m.probe(func() { m.mergeRoot(current, in) }) != same {
		m.doubts = nil
		if before := r.settle(current); before.IsValid() {
			m.settled = true
			r.origins, r.reasons, r.resent = map[any]any{}, map[spot]string{}, map[spot]bool{}
			r.before, r.after = before, m.mergeRoot(before, in)
			r.requireKnown(s.root, before.Elem(), r.after.Elem(), "")
		}
	}
	r.Warnings = distinct(r.Warnings, func(w gcpupdate.Warning) gcpupdate.Warning { return w })
	*m = merger{key: m.key}
	mergers.Put(m)
	return r
}

func (m *merger) parsePrune(paths []string) {
	for _, path := range paths {
		switch r, err := m.schema.root.lookup(path); {
		case err != nil:
			m.Errorf(gcpupdate.ErrInvalid, "", "Prune has %q: %v", path, err)
		case !slices.Contains([]kind{strs, items, entries}, r.last().kind):
			m.Errorf(gcpupdate.ErrInvalid, "", "Prune has %q, which is no list or map of a Spec", path)
		default:
			m.prune = append(m.prune, r)
		}
	}
}

func (m *merger) mergeRoot(current reflect.Value, in Input) reflect.Value {
	o := &m.stack[0]
	m.start = current.Interface()
	*o = frame{m: m, node: m.schema.root, was: current.Elem(), now: current.Elem()}
	o.spec, o.last = reflect.ValueOf(in.Desired).Elem(), reflect.Indirect(reflect.ValueOf(in.LastApplied))
	if m.creating {
		o.create()
	}
	return o.merge()
}

// A verdict says whether the state differs from what is wanted.
type verdict uint8

const (
	same verdict = iota
	doubtful
	different
)

func sameIf(condition bool) verdict {
	if condition {
		return same
	}
	return different
}

// probe says whether step would write. Unless it would not, the problems that
// it met are forgotten, since the real walk meets them again. Doubts stay listed.
func (m *merger) probe(step func()) verdict {
	probing, writes, doubts := m.probing, m.writes, len(m.doubts)
	errs, warnings := len(m.Errors), len(m.Warnings)
	m.probing, m.writes = true, 0
	step()
	v := same
	if m.writes > 0 {
		v, m.doubts = different, m.doubts[:doubts]
	} else if len(m.doubts) > doubts {
		v = doubtful
	}
	if v != same {
		m.Errors, m.Warnings = m.Errors[:errs], m.Warnings[:warnings]
	}
	m.probing, m.writes = probing, writes
	return v
}

// isQuiet reports whether step would neither write nor meet a problem or a doubt. It leaves no trace.
func (m *merger) isQuiet(step func()) bool {
	errs, warnings, doubts := len(m.Errors), len(m.Warnings), len(m.doubts)
	quiet := m.probe(step) == same && len(m.Errors) == errs && len(m.Warnings) == warnings
	m.Errors, m.Warnings, m.doubts = m.Errors[:errs], m.Warnings[:warnings], m.doubts[:doubts]
	return quiet
}

func (m *merger) stopped() bool { return m.probing && m.writes > 0 }

// merge brings the object to its Spec. It returns a pointer to the result, which
// is the object itself if nothing changed, and invalid if there is still none.
func (o *frame) merge() reflect.Value {
	o.readNulls()
	for _, f := range o.fields {
		if f.isKey && o.keyMet || f.createOnly && !o.m.creating {
			continue
		}
		want, last := given(o.spec, f), o.last
		if last.IsValid() {
			last = given(o.last, f)
		}
		if f.yields && want.IsValid() && o.yielded(o.spec, f) {
			want = reflect.Value{}
		}
		if !want.IsValid() && !last.IsValid() && o.nulls == nil && o.isIdle(f) {
			continue
		}
		writes, doubts := o.m.writes, len(o.m.doubts)
		o.mergeField(f, want, last)
		if o.m.stopped() {
			return o.result()
		}
		if o.top && !o.m.probing && len(o.m.doubts) > doubts {
			// If the field goes on the wire anyway, it carries the Spec's value, and the lost one decides nothing.
			o.m.resolveDoubts(doubts, o.m.writes == writes)
		}
	}
	o.finish()
	return o.result()
}

// isIdle reports whether a field that no Spec mentions has nothing to go through.
func (o *frame) isIdle(f *field) bool {
	if o.mode == merging {
		return f.kind != items || f.elem.revisit == nil
	}
	return f.zero == nil && wire.Empty(o.now.Field(f.Index))
}

func (o *frame) mergeField(f *field, want, last reflect.Value) {
	null := o.isNull(f)
	switch {
	case o.mode == describing && o.lacks(f):
	case f.kind == strs && f == o.shared(): // The list above moves these keys.
	case f.kind == entries:
		o.mergeMap(f, want, last, null)
	case f.kind == items && f.elem.keyed():
		o.mergeKeyed(f, want, last, null)
	case null:
		o.clearField(f, "")
	case want.IsValid() && f.kind == scalar:
		o.assign(f, want, last)
	case want.IsValid() && f.kind == object:
		o.mergeObject(f, want, last, false)
	case want.IsValid():
		o.replaceList(f, want)
	case o.mode != merging:
		// A stored Spec lacks its secrets, and a rule that was placed for it lacks its position.
		if !f.secret && f != o.position {
			o.clearField(f, "")
		}
	case last.IsValid():
		o.retract(f, last)
	}
}

func (o *frame) mergeObject(f *field, want, last reflect.Value, spell bool) {
	c := o.enter(f, o.now.Field(f.Index), want, last)
	c.spell = spell
	// In an API of blocks, an empty one in a new resource can be a choice.
	if c.isNew && (c.distinct || o.m.creating && o.m.schema.blocks) {
		c.create()
	}
	c.merge()
	o.adopt(c, "")
}

// given returns the value of a field in a Spec's struct. Either may be invalid, which means absent.
func given(spec reflect.Value, f *field) reflect.Value {
	if !spec.IsValid() {
		return spec
	}
	v := spec.Field(f.spec)
	switch kind := v.Kind(); {
	case kind == reflect.String && v.Len() == 0, kind != reflect.String && v.IsNil():
		return reflect.Value{}
	case kind == reflect.Pointer:
		return v.Elem()
	}
	return v
}

// length is Len for a list or map that may be absent.
func length(v reflect.Value) int {
	if !v.IsValid() {
		return 0
	}
	return v.Len()
}

// pruned reports whether Prune names the object's field.
func (o *frame) pruned(f *field) bool {
	return slices.ContainsFunc(o.m.prune, func(r ref) bool {
		match := len(r) == o.depth+1 && r.last() == f
		for depth := 1; match && depth <= o.depth; depth++ {
			match = o.m.stack[depth].via == r[depth-1]
		}
		return match
	})
}
