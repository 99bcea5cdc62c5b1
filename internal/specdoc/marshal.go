package specdoc

import (
	"bytes"
	"encoding/json"
	"strings"
)

// Marshal encodes a Spec that has no MarshalJSON method, with a null for each name in a Clear list.
func Marshal(spec any) ([]byte, error) {
	data, err := json.Marshal(spec)
	if err != nil || !bytes.Contains(data, []byte(`"clear":["`)) {
		return data, err
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var doc any
	if err := dec.Decode(&doc); err != nil {
		return nil, err
	}
	writeNulls(doc)
	return json.Marshal(doc)
}

func writeNulls(doc any) {
	switch doc := doc.(type) {
	case []any:
		for _, item := range doc {
			writeNulls(item)
		}
	case map[string]any:
		for name, member := range doc {
			if name != heldName {
				writeNulls(member)
			}
		}
		names, ok := doc["clear"].([]any)
		if !ok {
			return
		}
		// A name stays in the list where a null would hide a value, or would make an absent map a given one.
		var kept []any
		for _, name := range names {
			holder := doc
			member, key, isEntry := strings.Cut(name.(string), ".")
			if isEntry {
				holder, _ = doc[member].(map[string]any)
				member = key
			}
			if holder == nil || holder[member] != nil {
				kept = append(kept, name)
			} else {
				holder[member] = nil
			}
		}
		if doc["clear"] = kept; kept == nil {
			delete(doc, "clear")
		}
	}
}
