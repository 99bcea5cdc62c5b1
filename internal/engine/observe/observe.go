// Package observe says what a state has for the fields and items that a Spec names. It asks
// package match what is the same, and keeps the Spec's own words for that.
package observe

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Object changes the Spec of w, in place, into what the state has.
func Object(v *state.View, w state.Want, at report.Place) {
	t := v.Type
	for _, flaw := range w.FlawedNulls(t) {
		at.Below(flaw.Path).Failf(gcpupdate.ErrInvalid, "", "%s", flaw.Detail)
	}
	v.ObserveHeld(w.Spec)
	// A zero that yields to another side says something only once that side has gone.
	for _, yields := range []bool{false, true} {
		for _, f := range t.Fields {
			if f.Yields == yields {
				field(v, &w, f, at)
			}
		}
	}
	spareStale(v, &w)
}

func field(v *state.View, w *state.Want, f *schema.Field, at report.Place) {
	verdict := match.Field(v, w, f)
	if verdict <= state.Assumed {
		return
	}
	ask, given := v.Asked(w, f)
	member := w.Spec.Field(f.SpecIndex)
	switch {
	case f.Kind == schema.Map:
		entries(v, w, f)
	case ask == state.Set && f.IsKeyed():
		keyed(v, w, f, at)
	case ask == state.Set && f.Kind == schema.Block && !v.Value(f).IsNil():
		if !given.IsValid() { // Replace covers it.
			member.Set(reflect.New(member.Type().Elem()))
		}
		Object(new(v.Within(f)), w.Within(f, member.Elem()), at.Field(f.Name))
	case ask == state.Set && f.Kind == schema.Items:
		replaced(v, w, f, at)
	case verdict == state.Doubtful:
		zeros.Ambiguous(at, f.Name)
	case ask == state.Set && f.Kind == schema.Strings && !f.Secret:
		member.Set(respelled(v, f, given))
	default:
		dropNulls(v.Type, w, func(null string) bool { return null == f.Name })
		if member.SetZero(); !copyField(v, f, w.Spec) && ask == state.Set {
			implied(v, f, w.Spec)
		}
	}
}

func dropNulls(t *schema.Type, w *state.Want, goes func(null string) bool) {
	if w.Nulls = slices.DeleteFunc(w.Nulls, goes); len(w.Nulls) == 0 {
		w.Nulls = nil
	}
	w.Spec.Field(t.Spec.Field("clear").Index).Set(reflect.ValueOf(w.Nulls))
}

// implied gives a scalar that the state leaves out the value that this means, if there is one.
func implied(v *state.View, f *schema.Field, spec reflect.Value) {
	value := v.Default(f)
	if !value.IsValid() && f.Type.Kind() == reflect.Bool {
		value = reflect.ValueOf(false)
	}
	switch member := spec.Field(f.SpecIndex); {
	case f.Kind != schema.Scalar || !value.IsValid() || v.Compare(f, value) != state.Same:
	case f.IsEnum:
		member.SetString(value.String())
	default:
		member.Set(reflect.New(f.Type))
		member.Elem().Set(value)
	}
}

// copyField gives a struct of the Spec all that a field holds but its secrets, and reports whether there is anything.
func copyField(v *state.View, f *schema.Field, spec reflect.Value) bool {
	value, member := v.Value(f), spec.Field(f.SpecIndex)
	switch {
	case f.Secret, !v.Sends(f), f.IsEnum && value.Len() == 0:
		return false
	case f.Kind == schema.Block:
		member.Set(whole(new(v.Within(f))).Addr())
	case f.Kind == schema.Items:
		for _, item := range value.Seq2() {
			member.Set(reflect.Append(member, whole(new(v.View(f.Elem, item)))))
		}
	default:
		v.CopyToSpec(f, spec)
	}
	return true
}

// whole returns a new struct of the Spec for an object that the Spec does not describe.
func whole(v *state.View) reflect.Value {
	spec := reflect.New(v.Type.Spec.Type).Elem()
	for _, f := range v.Type.Fields {
		copyField(v, f, spec)
	}
	spareStale(v, &state.Want{Spec: spec})
	return spec
}

// spareStale leaves out what would make a plan drop a value that the server stores, and that no request may carry.
func spareStale(v *state.View, w *state.Want) {
	for _, rule := range v.Type.Stale {
		if !w.NamesCause(v.Type, rule) || v.WhyForbidden(rule) == "" {
			continue
		}
		for _, r := range append([]schema.Ref{rule.Field}, rule.Cause...) {
			w.Spec.Field(r[0].SpecIndex).SetZero()
		}
	}
}

func entries(v *state.View, w *state.Want, f *schema.Field) {
	have, left := schema.MapOf(v.Value(f)), v.Leftovers(w, f)
	named := slices.AppendSeq(slices.Concat(left.Removed, left.Unnamed), maps.Keys(schema.MapOf(f.Given(w.Spec))))
	there := map[string]string{}
	for _, key := range named {
		if value, ok := have[key]; ok {
			there[key] = value
		}
	}
	dropNulls(v.Type, w, func(null string) bool {
		key, isEntry := strings.CutPrefix(null, f.Name+".")
		_, isThere := there[key]
		return isEntry && isThere || null == f.Name && len(there) > 0
	})
	if len(there) > 0 || f.Given(w.Spec).IsValid() {
		w.Spec.Field(f.SpecIndex).Set(reflect.ValueOf(there))
	}
}

// respelled returns the state's strings, each as the Spec writes it if it has it. A set has those first, in the Spec's order.
func respelled(v *state.View, f *schema.Field, given reflect.Value) reflect.Value {
	have := schema.StringsOf(v.Value(f))
	spellings, isThere := map[string]string{}, map[string]bool{}
	for _, s := range have {
		isThere[f.Norm(v.Base, s)] = true
	}
	var list []string
	for i := range given.Len() {
		s, members := given.Index(i).String(), f.Members(given.Slice(i, i+1))
		if slices.ContainsFunc(members, func(m string) bool { return !isThere[f.Norm(v.Base, m)] }) {
			continue
		}
		for _, m := range members {
			spellings[f.Norm(v.Base, m)] = s
		}
		if f.Unordered {
			list = append(list, s)
		}
	}
	for _, s := range have {
		switch spelling, isNamed := spellings[f.Norm(v.Base, s)]; {
		case isNamed && !f.Unordered:
			list = append(list, spelling)
		case !isNamed && (f.ServerAdds == nil || !f.ServerAdds(s)):
			list = append(list, s)
		}
	}
	out := reflect.MakeSlice(given.Type(), len(list), len(list))
	for i, s := range list {
		out.Index(i).SetString(s)
	}
	return out
}
