package engine

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

type document = map[string]any

// Encode returns a body as JSON. Each object that it re-sends gets back the
// members that the linked client does not know, from the response that the
// state before was decoded from.
func (r *Result) Encode(body func(*Writer) any, response []byte) ([]byte, error) {
	unknown := map[any]document{}
	if r.before.IsValid() && response != nil {
		doc, err := decode(response)
		if err != nil {
			return nil, err
		}
		alongside(r.before, doc, func(s *wire.Struct, pointer any, members document) {
			for name, value := range members {
				if s.Field(name) == nil {
					if unknown[pointer] == nil {
						unknown[pointer] = document{}
					}
					unknown[pointer][name] = value
				}
			}
		})
	}
	if len(unknown) == 0 {
		return json.Marshal(body(r.Writer()))
	}
	w := &Writer{r: r, sources: map[any]any{}}
	typed := body(w)
	data, err := json.Marshal(typed)
	if err != nil {
		return nil, err
	}
	doc, err := decode(data)
	if err != nil {
		return nil, err
	}
	alongside(reflect.ValueOf(typed), doc, func(_ *wire.Struct, pointer any, members document) {
		maps.Copy(members, unknown[w.sources[pointer]])
	})
	return json.Marshal(doc)
}

func decode(data []byte) (doc any, err error) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	err = dec.Decode(&doc)
	return doc, err
}

// alongside visits each struct within v together with its JSON object.
func alongside(v reflect.Value, doc any, visit func(s *wire.Struct, pointer any, members document)) {
	switch doc := doc.(type) {
	case []any:
		if v.Kind() != reflect.Slice || !wire.IsStructPointer(v.Type().Elem()) {
			return
		}
		// A later response may have the items in another order.
		rest := slices.Clone(doc)
		for i := range v.Len() {
			if j := slices.IndexFunc(rest, func(item any) bool { return isSameItem(v.Index(i).Elem(), item) }); j >= 0 {
				alongside(v.Index(i), rest[j], visit)
				copy(rest[1:], rest[:j])
				rest = rest[1:]
			}
		}
	case document:
		if !wire.IsStructPointer(v.Type()) || v.IsNil() {
			return
		}
		s := wire.Of(v.Type().Elem())
		for name, member := range doc {
			if f := s.Field(name); f != nil {
				alongside(v.Elem().Field(f.Index), member, visit)
			}
		}
		visit(s, v.Interface(), doc)
	}
}

// isSameItem reports whether a struct has the strings and integers of a JSON object, which is enough to tell the items of a list apart.
func isSameItem(v reflect.Value, item any) bool {
	members, ok := item.(document)
	if !ok || !v.IsValid() {
		return false
	}
	for _, f := range wire.Of(v.Type()).Fields {
		switch value := v.Field(f.Index); member := members[f.Name].(type) {
		case string:
			ok = ok && (value.Kind() != reflect.String || value.String() == member)
		case json.Number:
			ok = ok && (!value.CanInt() || strconv.FormatInt(value.Int(), 10) == member.String())
		}
	}
	return ok
}
