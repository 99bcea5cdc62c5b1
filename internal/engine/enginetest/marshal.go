package enginetest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// marshal treats ForceSendFields and NullFields as Google's client does, with no code of the engine's.
func marshal(object any) ([]byte, error) {
	v, members := reflect.ValueOf(object), map[string]any{}
	forced, nulls := v.FieldByName("ForceSendFields").Interface().([]string), v.FieldByName("NullFields").Interface().([]string)
	for field, value := range v.Fields() {
		name, quoted := strings.CutSuffix(field.Tag.Get("json"), ",string")
		kind := value.Kind()
		empty := value.IsZero() || (kind == reflect.Slice || kind == reflect.Map) && value.Len() == 0
		isForced := kind != reflect.Pointer && slices.Contains(forced, field.Name)
		switch {
		case slices.Contains(nulls, field.Name):
			members[name] = nil
		case name == "", empty && !isForced:
		case quoted:
			members[name] = fmt.Sprint(value)
		case kind == reflect.Map:
			members[name] = withNulls(value, field.Name, nulls)
		case kind == reflect.Slice && empty:
			members[name] = []any{}
		default:
			members[name] = value.Interface()
		}
	}
	return json.Marshal(members)
}

func withNulls(m reflect.Value, name string, nulls []string) map[string]any {
	entries := map[string]any{}
	for key, value := range m.Seq2() {
		entries[key.String()] = value.String()
	}
	for _, null := range nulls {
		if key, ok := strings.CutPrefix(null, name+"."); ok {
			entries[key] = nil
		}
	}
	return entries
}

// MarshalJSON writes what Google's client would.
func (v Fleet) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Ship) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Boat) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Mark) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Mast) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Dock) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Watch) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Engine) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Tank) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Hull) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Inner) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Radio) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Beacon) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Span) MarshalJSON() ([]byte, error) { return marshal(v) }

// MarshalJSON writes what Google's client would.
func (v Deck) MarshalJSON() ([]byte, error) { return marshal(v) }
