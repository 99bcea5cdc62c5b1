package engine

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/codec"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Inherit returns a copy of a resource without its output-only fields, for a new one to start from.
// It has the zeros and the unknown members of the original. The caller may edit it before the merge.
func Inherit(s *schema.Schema, original *Read) (*Read, error) {
	if err := CheckItems(s, original.State); err != nil {
		return nil, err
	}
	heir := new(Read)
	heir.State = s.Root.Copy(reflect.ValueOf(original.State), func(t *schema.Type, from, to reflect.Value) {
		t.DetachForced(to)
		dropOutputOnly(t, to)
		if members := original.Unknown.Of(schema.Address(from)); members != nil {
			if heir.Unknown == nil {
				heir.Unknown = codec.Unknown{}
			}
			heir.Unknown[schema.Address(to)] = members
		}
	}).Interface()
	return heir, nil
}

// Sent returns the top-level fields that the merged resource has.
func (r *Result) Sent() (names []string) {
	for _, f := range r.schema.Root.Fields {
		if r.root != nil && r.root.Sends(f) {
			names = append(names, f.Name)
		}
	}
	return names
}
