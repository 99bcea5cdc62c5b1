package ledger

import (
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// An Entry is the claim on one key of a map.
type Entry struct {
	Applied, Before string
	// IsSet and Had say whether those two are there, and Holds whether the map has what was applied.
	IsSet, Had, Holds bool
}

// Entries returns the claims on the keys of a map that now has some entries. Of several, one that holds wins.
func (claims Claims) Entries(f *schema.Field, now map[string]string) map[string]Entry {
	entries := map[string]Entry{}
	for _, c := range slices.Backward(claims) {
		applied, before := schema.MapOf(f.Given(c.Applied)), schema.MapOf(f.Given(c.Before))
		for _, keys := range []map[string]string{applied, before} {
			for key := range keys {
				var e Entry
				e.Applied, e.IsSet = applied[key]
				e.Before, e.Had = before[key]
				value, has := now[key]
				if e.Holds = has && e.IsSet && value == e.Applied; e.Holds || !entries[key].Holds {
					entries[key] = e
				}
			}
		}
	}
	return entries
}
