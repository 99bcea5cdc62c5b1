package state

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate/internal/codec"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

const unmet = "is no field that this version can change, and the current state does not show the same value: " +
	"remove it from the Spec, or plan with BuildJSON or a Client, which see such fields"

// unmetHeld returns a flaw for each held member of the Spec that the state lacks, or has with another value.
func (v *View) unmetHeld(held map[string]json.RawMessage) (flaws []Flaw) {
	have := v.members()
	for _, name := range slices.Sorted(maps.Keys(held)) {
		if !sameJSON(jsontext.Value(held[name]), have[name]) {
			flaws = append(flaws, Flaw{fieldpath.Path{{Name: name}}, unmet + text.Suggest(name, v.Type.Names()), report.OfState})
		}
	}
	return flaws
}

// ObserveHeld gives each held member of a Spec's struct, in place, the value that the state has, or drops it.
func (v *View) ObserveHeld(spec reflect.Value) {
	held := v.Type.Held(spec)
	if len(held) == 0 {
		return
	}
	have := v.members()
	for name, value := range held {
		switch {
		case sameJSON(jsontext.Value(value), have[name]):
		case have[name] == nil:
			delete(held, name)
		default:
			held[name] = json.RawMessage(have[name])
		}
	}
	if len(held) == 0 {
		spec.Set(v.Type.WithoutHeld(spec))
	}
}

func (v *View) members() (have map[string]jsontext.Value) {
	if data, err := codec.Marshal(v.asRead(), v.UnknownOf); err == nil {
		_ = json.Unmarshal(data, &have) // It is our own JSON.
	}
	return have
}

func (v *View) asRead() any {
	if v.Edit == nil {
		return v.Pointer
	}
	if !v.Edit.Was.IsValid() {
		return v.Type.Empty.Interface()
	}
	return v.Edit.Was.Addr().Interface()
}

// sameJSON takes null and nothing as the same.
func sameJSON(a, b jsontext.Value) bool {
	if b == nil {
		return a.Kind() == 'n'
	}
	want, have := tokensOf(a), tokensOf(b)
	return want != nil && slices.Equal(want, have)
}

// tokensOf returns a value in the one spelling that an export and a GET of any API
// version share: numbers in quotes, and links from their project on. It is nil for bad JSON.
func tokensOf(value jsontext.Value) (tokens []string) {
	if value = value.Clone(); value.Canonicalize(jsontext.CanonicalizeRawInts(false)) != nil {
		return nil
	}
	for in := jsontext.NewDecoder(bytes.NewReader(value)); ; {
		token, err := in.ReadToken()
		if err != nil { // It is valid, so this is its end.
			return tokens
		}
		spelling := token.String()
		if googleLink.MatchString(spelling) {
			spelling = link.Path(spelling)
		}
		if token.Kind() == '"' || token.Kind() == '0' {
			spelling = `"` + spelling
		}
		tokens = append(tokens, spelling)
	}
}

var googleLink = regexp.MustCompile(`^https://\w+\.googleapis\.com/(\w+/){1,2}projects/`)
