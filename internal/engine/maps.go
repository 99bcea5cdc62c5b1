package engine

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

// mergeMap merges a map by key.
func (o *frame) mergeMap(f *field, wantMap, lastMap reflect.Value, null bool) {
	have, want := stringMap(o.now.Field(f.Index)), stringMap(wantMap)
	removals := o.mapRemovals(f, have, want, stringMap(lastMap), null)
	changed := len(removals) > 0
	for key, value := range want {
		if old, ok := have[key]; !ok || old != value {
			changed = changed || ok || o.mode != describing
			if key == "" || !utf8.ValidString(key) || !utf8.ValidString(value) {
				o.Errorf(f.Name, "has an empty key, or an entry that is not valid UTF-8")
			}
		}
	}
	if !changed {
		return
	}
	merged := make(map[string]string, len(have)+len(want))
	maps.Copy(merged, have)
	maps.Copy(merged, want)
	for key, reason := range removals {
		delete(merged, key)
		if reason != "" && !o.m.probing {
			o.explain(f.Name+"."+key, reason)
		}
	}
	if len(merged) == 0 {
		o.change(f, reflect.Value{}, "")
	} else {
		o.change(f, reflect.ValueOf(merged), "")
	}
}

// mapRemovals returns the keys that go, each with its reason if the Spec did not ask.
func (o *frame) mapRemovals(f *field, have, want, last map[string]string, null bool) map[string]string {
	pruned := want != nil && o.pruned(f)
	if o.nulls == nil && o.mode == merging && !pruned && last == nil {
		return nil
	}
	removals := map[string]string{}
	var spared []string
	for key, value := range have {
		_, wanted := want[key]
		applied, wasApplied := last[key]
		named := o.nulls != nil && o.nulls[f.Name+"."+key]
		switch {
		case wanted:
		case f.spare != nil && f.spare(key):
			if named {
				spared = append(spared, key)
			}
		case null || named || o.mode != merging:
			removals[key] = ""
		case pruned:
			removals[key] = strings.Replace(byPrune, "list", "map", 1)
		case wasApplied && applied == value && o.retracts(f):
			removals[key] = byLastApplied
		}
	}
	slices.Sort(spared)
	for _, key := range spared {
		o.Warnf(text.Item(f.Name, key), "stays, since the server would put it back")
	}
	return removals
}

func stringMap(v reflect.Value) map[string]string {
	if !v.IsValid() {
		return nil
	}
	return *address(v).(*map[string]string)
}
