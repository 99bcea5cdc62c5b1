package specdoc

import (
	"bytes"
	"encoding/json"
	"strings"
)

// Marshal encodes a Spec that has no MarshalJSON method. What [Unmarshal] could not read goes back
// where it stood, so that a program which stores the Spec again leaves its author's document as it was.
func Marshal(spec any) ([]byte, error) {
	data, err := json.Marshal(spec)
	if err != nil || !bytes.Contains(data, []byte(`"`+unreadMark)) {
		return data, err
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var doc any
	if err := dec.Decode(&doc); err != nil {
		return nil, err
	}
	putBackUnread(doc)
	return json.Marshal(doc)
}

func putBackUnread(doc any) {
	switch doc := doc.(type) {
	case []any:
		for _, item := range doc {
			putBackUnread(item)
		}
	case map[string]any:
		for name, member := range doc {
			if name != heldName {
				putBackUnread(member)
			}
		}
		held, _ := doc[heldName].(map[string]any)
		for key, value := range held {
			name, isUnread := strings.CutPrefix(key, unreadMark)
			if _, isTaken := doc[name]; isUnread && !isTaken {
				doc[name] = value
				delete(held, key)
			}
		}
		if itself, ok := held[unreadMark+heldName]; ok && len(held) == 1 {
			doc[heldName] = itself
		} else if held != nil && len(held) == 0 {
			delete(doc, heldName)
		}
	}
}
