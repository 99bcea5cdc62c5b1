package gcptest

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
)

type object = map[string]any

func decode(data []byte) (doc object, err error) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	if err = dec.Decode(&doc); err == nil && doc == nil {
		err = errors.New("null is no object")
	}
	return doc, err
}

// encode and clone take only what decode or this package made, which cannot fail to encode.
func encode(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}

func clone(doc object) object {
	out, _ := decode(encode(doc))
	return out
}

// with returns a shallow copy of doc in which a member has a value.
func with(doc object, key string, value any) object {
	out := maps.Clone(doc)
	out[key] = value
	return out
}

// The readers give a zero for what is absent or has another type.

func text(v any) string {
	s, _ := v.(string)
	return s
}

func list(v any) []any {
	items, _ := v.([]any)
	return items
}

func number(v any) float64 {
	if s, ok := v.(string); ok {
		v = json.Number(s)
	}
	x, _ := strconv.ParseFloat(string(encode(v)), 64)
	return x
}

func child(doc object, path ...string) object {
	for _, key := range path {
		doc, _ = doc[key].(object)
	}
	return doc
}

func objects(v any) (docs []object) {
	for _, item := range list(v) {
		if doc, ok := item.(object); ok {
			docs = append(docs, doc)
		}
	}
	return docs
}

// enter returns the object in a member, and makes it if there is none.
func enter(doc object, key string) object {
	if child(doc, key) == nil {
		doc[key] = object{}
	}
	return child(doc, key)
}

// fill gives doc the members that it lacks.
func fill(doc, defaults object) {
	for key, value := range defaults {
		if doc[key] == nil {
			doc[key] = value
		}
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// held returns those of the keys that doc has.
func held(doc object, keys ...string) (found []string) {
	for _, key := range keys {
		if doc[key] != nil {
			found = append(found, key)
		}
	}
	return found
}

// visit calls f for each object within v, children first, with the key that it stands under.
func visit(v any, key string, f func(key string, doc object)) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			visit(item, key, f)
		}
	case object:
		for name, member := range v {
			visit(member, name, f)
		}
		f(key, v)
	}
}

// mergePatch applies an RFC 7386 patch to doc, in place.
func mergePatch(doc, patch object) {
	for key, value := range patch {
		if members, ok := value.(object); ok {
			mergePatch(enter(doc, key), members)
		} else {
			doc[key] = value // Nulls are swept out later.
		}
	}
}

// sweep removes the nulls, empty lists and empty maps that no GET shows.
func sweep(doc object, isMap func(key string) bool) {
	visit(doc, "", func(_ string, doc object) {
		maps.DeleteFunc(doc, func(key string, value any) bool {
			items, isList := value.([]any)
			return value == nil || isList && len(items) == 0 || isMap(key) && child(doc, key) != nil && len(child(doc, key)) == 0
		})
	})
}

// roundTo32 gives a number the precision of a float32.
func roundTo32(doc object, keys ...string) {
	for _, key := range held(doc, keys...) {
		doc[key] = json.Number(strconv.FormatFloat(number(doc[key]), 'f', -1, 32))
	}
}
