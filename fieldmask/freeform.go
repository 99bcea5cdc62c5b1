package fieldmask

import (
	"bytes"
	"encoding/json"
	"reflect"

	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// isFreeForm reports whether a field of this type holds JSON that has no schema.
func isFreeForm(t reflect.Type) bool {
	return t == reflect.TypeFor[googleapi.RawMessage]() || t.Kind() == reflect.Interface
}

// freeForm is [patcher.value] for such a field. A server merges its objects like any other.
func (p *patcher) freeForm(path string, old, value reflect.Value) (reflect.Value, bool) {
	before, _ := generic(old) // Nothing is lost if the new value replaces one that cannot be read.
	after, err := generic(value)
	if err != nil {
		p.fail(path, "is not valid JSON")
	}
	patch := wire.CloneValue(value)
	if members, isObject := mergePatch(before, after).(map[string]any); isObject && value.Kind() == reflect.Interface {
		patch.Set(reflect.ValueOf(members))
	} else if isObject {
		data, _ := json.Marshal(members) // It has just been decoded.
		patch.SetBytes(data)
	}
	return patch, wire.Empty(old) != wire.Empty(value) || !reflect.DeepEqual(before, after)
}

func generic(v reflect.Value) (doc any, err error) {
	if wire.Empty(v) {
		return nil, nil
	}
	data, err := json.Marshal(v.Interface())
	if err != nil {
		return nil, err
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	err = dec.Decode(&doc)
	return doc, err
}

// mergePatch returns after, with a null for each member that only before has.
func mergePatch(before, after any) any {
	old, _ := before.(map[string]any)
	members, isObject := after.(map[string]any)
	if !isObject {
		return after
	}
	patch := map[string]any{}
	for name := range old {
		patch[name] = nil
	}
	for name, member := range members {
		patch[name] = mergePatch(old[name], member)
	}
	return patch
}
