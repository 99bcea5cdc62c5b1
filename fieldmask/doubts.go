package fieldmask

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A scalar is a number, flag or string somewhere in a list item.
type scalar struct {
	*wire.Field
	owner  reflect.Value
	parent string // the path from the item to owner
}

func (s scalar) isNumber() bool {
	return s.Type.Kind() != reflect.String && s.Type.Kind() != reflect.Bool
}

func (s scalar) isSent() bool { return wire.Of(s.owner.Type()).Sends(s.owner, s.Field) }

func (s scalar) isLeftOut() bool {
	return !s.isSent() && !wire.Of(s.owner.Type()).IsNull(s.owner, s.Field)
}

// eachScalar visits those of v, at any depth.
func eachScalar(path string, v reflect.Value, visit func(scalar)) {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Slice:
		for i := 0; wire.IsRef(v.Type().Elem().Kind()) && i < v.Len(); i++ {
			eachScalar(text.Item(path, strconv.Itoa(i)), v.Index(i), visit)
		}
	case reflect.Map:
		for _, key := range sortedKeys(v) {
			eachScalar(text.Item(path, key), v.MapIndex(reflect.ValueOf(key)), visit)
		}
	case reflect.Struct:
		for _, f := range wire.Of(v.Type()).Fields {
			if member := v.Field(f.Index); !wire.IsRef(member.Kind()) {
				visit(scalar{f, v, path})
			} else if !wire.Empty(member) {
				eachScalar(text.Join(path, f.Name), member, visit)
			}
		}
	}
}

// A scalarSet holds what some items send. A number counts wherever it stands in
// an item. Flags and strings, which neighbours often lack, count only in the same place.
type scalarSet map[scalarKey]bool

type scalarKey struct {
	field    *wire.Field
	parent   string
	isNumber bool
}

func (s scalar) key() scalarKey {
	if s.isNumber() {
		return scalarKey{field: s.Field, isNumber: true}
	}
	return scalarKey{field: s.Field, parent: s.parent}
}

func scalarsIn(list reflect.Value) scalarSet {
	set := scalarSet{}
	for i := range list.Len() {
		set.add(list.Index(i))
	}
	return set
}

// add leaves out the strings whose zero is the same as none.
func (set scalarSet) add(item reflect.Value) {
	eachScalar("", item, func(s scalar) {
		if s.isSent() && !isDescription(s.Field) && canBeZero(s.Field, s.owner.Field(s.Index)) {
			set[s.key()] = true
		}
	})
}

func (set scalarSet) numbers() scalarSet {
	maps.DeleteFunc(set, func(key scalarKey, _ bool) bool { return !key.isNumber })
	return set
}

func (p *patcher) doubt(item string, s scalar, problem string) {
	p.fail(text.Join(text.Join(item, s.parent), s.Name),
		fmt.Sprintf("%s add %q to ForceSendFields to send the zero, or to NullFields to send none", problem, s.GoName))
}

// refuseZeros reports the zeros of an item whose origin is in doubt, where a possible origin has a value.
func (p *patcher) refuseZeros(path string, item reflect.Value, suspects scalarSet) {
	eachScalar("", item, func(s scalar) {
		if s.isLeftOut() && suspects[s.key()] {
			p.doubt(path, s, "may be an edit to zero or a field that is left out:")
		}
	})
}

// refuseLost reports the numbers that a plain decoding seems to have taken from
// an item: those that other items have, and a drained backend's capacityScaler.
func (p *patcher) refuseLost(path string, item reflect.Value, inOthers scalarSet) {
	for _, f := range wire.Of(item.Type()).Fields {
		s := scalar{Field: f, owner: item}
		if isUsual := inOthers[s.key()] || isShownCapacity(s); isUsual && s.isLeftOut() {
			p.doubt(path, s, "may be a zero that was lost in decoding: decode with fieldmask.Unmarshal, or")
		}
	}
}

// isShownCapacity knows the loss that does most harm: a GET shows the capacityScaler of each backend that balances by load.
func isShownCapacity(s scalar) bool {
	mode := wire.Of(s.owner.Type()).Field("balancingMode")
	return s.Name == "capacityScaler" && mode != nil && !slices.Contains([]string{"", "CONNECTION"}, s.owner.Field(mode.Index).String())
}
