package schema

import (
	"fmt"
	"reflect"
)

// Comment returns what the rules say of a field, in sentences for the Spec's documentation.
func (f *Field) Comment() (sentences []string) {
	add := func(applies bool, sentence string) {
		if applies {
			sentences = append(sentences, sentence)
		}
	}
	add(f.IsKey, "It identifies the item.")
	add(f.IsKeyed(), "It merges by item.")
	add(f.Kind == Map, "It merges by key.")
	add(isList(f) && !f.IsKeyed() && !f.IsKey, "It is replaced whole.")
	add(f.Unordered, "Its order has no meaning.")
	add(f.MostItems > 0, fmt.Sprintf("It holds at most %d.", f.MostItems))
	if f.Default.IsValid() {
		add(true, "It defaults to "+f.show(f.Default)+".")
	}
	sentences = append(sentences, f.notes...)
	add(f.Access == Unclearable, "It cannot be cleared.")
	add(f.Access == CreateOnly, "It is ignored by an update.")
	add(f.Access == Immutable, "It is immutable.")
	add(f.Access == Managed, "It is changed by other methods of the API.")
	add(f.Secret, "It is a secret.")
	add(f.IsProtection, "It is cleared only by a null.")
	return sentences
}

func (f *Field) show(v reflect.Value) string {
	if v.Kind() == reflect.String && !f.IsEnum {
		return fmt.Sprintf("%q", v)
	}
	return fmt.Sprint(v)
}
