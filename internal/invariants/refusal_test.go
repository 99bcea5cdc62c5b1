package invariants

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
)

// A constraint is a state that is documented to be wrong. It is written on one line: a pattern for the
// path of an object, a colon, and the terms that are all true of such an object if it is wrong.
//
//	a.b|c     one of these fields is there, and is no zero; /a starts at the resource, and /was.a at its state before
//	!term     the term is not true
//	a=RE      a value matches; a:all:RE, each does; a dot is the object itself, as JSON
//	a>b, a<b  a value is above, or below, a number or another field's
//	a:twice   two values are the same; a:many, there are two; a|b:several, two of the fields are there
//	a:outside:b  a value is none of b's; a:changed, it was another
type constraint struct {
	line  string
	owner *regexp.Regexp
	terms []term
}

type term struct {
	negated       bool
	path, op, arg string
	pattern       *regexp.Regexp
}

var termForm = regexp.MustCompile(`^(!?)([\w./|]+)([=<>]|:\w+:?|)(.*)$`)

func constraints(table string) (all []constraint) {
	for line := range strings.Lines(strings.TrimSpace(table)) {
		owner, terms, _ := strings.Cut(strings.TrimSpace(line), ": ")
		c := constraint{line: strings.TrimSpace(line), owner: regexp.MustCompile(`^\.(.*\.)?(` + owner + `)$`)}
		for text := range strings.FieldsSeq(terms) {
			m := termForm.FindStringSubmatch(text)
			c.terms = append(c.terms, term{m[1] == "!", m[2], strings.Trim(m[3], ":"), m[4], regexp.MustCompile(`^(` + m[4] + `)$`)})
		}
		all = append(all, c)
	}
	return all
}

// broken returns a constraint that a state breaks, or "". The path of the resource itself is "resource".
func broken(all []constraint, before, state object) (line string) {
	root := with(state, "was", before)
	eachObject(".resource", state, func(path string, doc object) {
		for _, c := range all {
			if !slices.ContainsFunc(c.terms, func(t term) bool { return t.holds(root, doc) == t.negated }) && c.owner.MatchString(path) {
				line = max(line, c.line)
			}
		}
	})
	return line
}

func (t term) holds(root, doc object) bool {
	read := func(paths string) (found []any) {
		for path := range strings.SplitSeq(paths, "|") {
			if rest, ok := strings.CutPrefix(path, "/"); ok {
				found = append(found, valuesAt(root, rest)...)
			} else {
				found = append(found, valuesAt(doc, path)...)
			}
		}
		return found
	}
	meanings := func(paths string) (found []string) {
		for _, value := range read(paths) {
			if _, isObject := value.(object); isObject || spell(value) != "" {
				found = append(found, meaning(lastName(paths), value))
			}
		}
		return slices.Sorted(slices.Values(found))
	}
	some := func(accept func(any) bool) bool { return slices.ContainsFunc(read(t.path), accept) }
	matches := func(v any) bool { return t.pattern.MatchString(strings.Trim(string(encode(v)), `"`)) }
	anyField := func(accept func(path string) bool) bool {
		return slices.ContainsFunc(strings.Split(t.path, "|"), accept)
	}
	switch t.op {
	case "=":
		return some(matches)
	case "all":
		return !some(func(v any) bool { return !matches(v) })
	case "<", ">":
		limits := read(t.arg)
		if leadingNumber.FindString(t.arg) != "" {
			limits = []any{t.arg}
		}
		return len(limits) > 0 && some(func(v any) bool {
			return t.op == "<" && amount(v) < amount(limits[0]) || t.op == ">" && amount(v) > amount(limits[0])
		})
	case "twice":
		var all []string
		for _, value := range read(t.path) {
			all = append(all, spell(value))
		}
		return len(slices.Compact(slices.Sorted(slices.Values(all)))) < len(all)
	case "many":
		return len(read(t.path)) > 1
	case "several":
		return len(slices.DeleteFunc(strings.Split(t.path, "|"), func(path string) bool { return len(meanings(path)) == 0 })) > 1
	case "outside":
		return slices.ContainsFunc(meanings(t.path), func(m string) bool { return !slices.Contains(meanings(t.arg), m) })
	case "changed":
		return root["was"].(object) != nil && anyField(func(path string) bool { return !slices.Equal(meanings(path), meanings("/was."+path)) })
	}
	return len(meanings(t.path)) > 0
}

var leadingNumber = regexp.MustCompile(`^[\d.]*`)

// amount reads a number, whatever its unit, or the seconds of a duration.
func amount(value any) float64 {
	if duration, ok := value.(object); ok {
		return amount(duration["seconds"]) + amount(duration["nanos"])/1e9
	}
	x, _ := strconv.ParseFloat(leadingNumber.FindString(spell(value)), 64)
	return x
}

// isFlawed reports whether a Spec has an item without a key, or names one twice.
func isFlawed(spec, state object) bool {
	for _, items := range outlineOf(spec, state).order {
		unique := slices.Compact(slices.Sorted(slices.Values(items)))
		if len(unique) < len(items) || slices.ContainsFunc(items, func(item string) bool { return strings.HasSuffix(item, "[]") }) {
			return true
		}
	}
	return false
}

// unsendable returns a field that the Spec changes or clears, though no request can, or "".
func (v *vocabulary) unsendable(before, spec object) string {
	was, now := outlineOf(before, nil), outlineOf(merged(before, spec), nil)
	for _, o := range []outline{was, now} {
		for path, value := range o.values {
			isBlock := value == present{}
			changes := was.meaning(path) != now.meaning(path) && !isBlock || isBlock && was.values[path] != now.values[path]
			clears := changes && now.meaning(path) == "" && now.values[path] != present{}
			if field := bare(path); changes && v.immutable.MatchString(field) || clears && v.unclearable.MatchString(field) {
				return path
			}
		}
	}
	return ""
}

// looksWrong guesses, without the library, that a Spec would be refused. Before is nil for a new resource.
func (v *vocabulary) looksWrong(before, spec object) bool {
	return isFlawed(spec, before) || broken(v.exclusive, nil, spec) != "" || before != nil && v.unsendable(before, spec) != "" ||
		broken(v.constraints, before, merged(before, spec)) != "" || broken(v.impossible, before, merged(before, spec)) != ""
}

// checkRefusal looks for the ground of a refusal: in the Spec itself, or else in what comes of it when it is overruled.
func (x *trial[R, S, P]) checkRefusal(err error, before, spec object, build func(overrule []string) (P, error)) {
	x.Logf("refused: %v", err)
	problems, ok := errors.AsType[gcpupdate.Errors](err)
	if !ok || errors.Is(err, gcpupdate.ErrAmbiguous) || strings.Contains(err.Error(), secret) {
		x.Fatalf("the error has no kind, is ambiguous on an exact state, or shows a secret: %v", err)
	}
	x.tally.refused++
	if isFlawed(spec, before) || broken(x.exclusive, nil, spec) != "" {
		return
	}
	var overrule []string
	var p P
	for round := 0; err != nil && round < 4; round++ { // One error can hide another.
		more, _ := errors.AsType[gcpupdate.Errors](err)
		for _, problem := range more {
			overrule = append(overrule, problem.Path)
		}
		p, err = build(overrule)
	}
	switch naive := merged(before, spec); {
	case err == nil && x.isWrong(p, before):
	case broken(x.impossible, before, naive) != "":
	case err != nil && before != nil && x.unsendable(before, spec) != "":
	case slices.ContainsFunc(problems, needsRouter):
		x.tally.unjudged++
	default:
		x.Fatalf("the refusal has no ground: %v\noverruled: %v\n%v", problems, err, p)
	}
}

// needsRouter reports whether a problem is a failing test of a URL map, or a rule that hides another.
func needsRouter(problem *gcpupdate.FieldError) bool {
	return slices.Contains([]string{"tests", "pathMatchers.routeRules", "pathMatchers.routeRules.priority"}, bare(problem.Path))
}

// isWrong applies a plan, and reports whether the server refuses it or is left in a wrong state. Then it undoes it.
func (x *trial[R, S, P]) isWrong(p P, before object) bool {
	_, err := x.client.Apply(x.Context(), p)
	after := x.server.Get(x.name)
	if before != nil {
		x.put(before)
	}
	if refusal, ok := errors.AsType[*googleapi.Error](err); ok && refusal.Code/100 == 4 {
		return true
	} else if err != nil {
		x.Fatalf("Apply, overruled: %v", err)
	}
	x.Logf("overruled, it leads to %s", after)
	return broken(x.constraints, before, parse(after)) != ""
}
