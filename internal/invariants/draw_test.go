package invariants

import (
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

type object = map[string]any

// A vocabulary draws Specs, as JSON documents, from the fields of a Spec type.
type vocabulary struct {
	root  reflect.Type
	enums map[string][]any
	// values holds the choices for "Type.field", or for "field" of any type.
	values map[string][]any
	// companions holds choices of the members that an object needs, by "Type", or to hold "Type.field".
	companions map[string][]object
	// leaves holds a path to each scalar, list of scalars and map.
	leaves trail

	// constraints are the wrong states, impossible those that no request leads to, and exclusive the Specs that contradict themselves.
	constraints, impossible, exclusive []constraint
	// No update changes what is immutable, or clears what is unclearable.
	immutable, unclearable *regexp.Regexp
}

// A trail is a list of paths to leaves.
type trail [][]*wire.Field

var enumValue = regexp.MustCompile(`(?m)^\t\w+ +(\w+) = "(\w+)"$`)

func (v *vocabulary) load(t *testing.T, pkg string) {
	source, err := os.ReadFile("../../" + pkg + "/spec.gen.go")
	if err != nil {
		t.Fatal(err)
	}
	v.enums = map[string][]any{}
	for _, m := range enumValue.FindAllStringSubmatch(string(source), -1) {
		v.enums[m[1]] = append(v.enums[m[1]], m[2])
	}
	var walk func(t reflect.Type, path []*wire.Field)
	walk = func(t reflect.Type, path []*wire.Field) {
		for _, f := range members(t) {
			if inner := structOf(f.Type); inner != nil && len(members(inner)) > 0 {
				walk(inner, append(slices.Clip(path), f))
			} else {
				v.leaves = append(v.leaves, append(slices.Clip(path), f))
			}
		}
	}
	walk(v.root, nil)
}

func members(t reflect.Type) []*wire.Field {
	return slices.DeleteFunc(slices.Clone(wire.Of(t).Fields), func(f *wire.Field) bool { return f.Format == "-" && f.Name != "nodeCount" })
}

func structOf(t reflect.Type) reflect.Type {
	if (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice) && t.Elem().Kind() == reflect.Struct {
		return t.Elem()
	}
	return nil
}

// pick chooses evenly. Rapid's own choice favours the first few, which would leave most fields unvisited.
func pick[T any](t *rapid.T, choices []T) T {
	x := rapid.Uint64().Draw(t, "choice") + rapid.Uint64().Draw(t, "salt")*0x9e3779b97f4a7c15
	return choices[(x*0xbf58476d1ce4e5b9>>33)%uint64(len(choices))]
}

func oneIn(t *rapid.T, n int) bool {
	chances := make([]bool, n)
	chances[n-1] = true
	return pick(t, chances)
}

// spec draws a document with a few edits. They favour the leaves in near, so that successive
// Specs meet. Most edits are drawn again until they fit, first at the same leaf so that hard ones are reached.
func (v *vocabulary) spec(t *rapid.T, near *trail, fits func(object) bool) object {
	doc := object{}
	for range rapid.IntRange(1, 3).Draw(t, "edits") {
		leaf, careless := v.leaf(t, *near), oneIn(t, 6)
		for try := 1; try <= 8; try++ {
			edited := parse(encode(doc))
			v.edit(t, edited, v.root, leaf)
			if edited = parse(encode(edited)); careless || fits(edited) {
				doc, *near = edited, append(*near, leaf)
				break
			} else if try%4 == 0 {
				leaf = v.leaf(t, *near)
			}
		}
	}
	return doc
}

func (v *vocabulary) leaf(t *rapid.T, near trail) []*wire.Field {
	if oneIn(t, 6) { // The lists that merge by item have few fields, and much that can go wrong.
		inLists := slices.DeleteFunc(slices.Clone(v.leaves), func(l []*wire.Field) bool {
			return !slices.ContainsFunc(l, func(f *wire.Field) bool { return keys[f.Name] != nil })
		})
		if len(inLists) > 0 {
			return pick(t, inLists)
		}
	}
	if len(near) == 0 || oneIn(t, 2) {
		return pick(t, v.leaves)
	}
	earlier := pick(t, near)
	depth := max(0, len(earlier)-pick(t, []int{0, 1, 1, 2}))
	return pick(t, slices.DeleteFunc(slices.Clone(v.leaves), func(l []*wire.Field) bool {
		return len(l) < depth || !slices.Equal(l[:depth], earlier[:depth])
	}))
}

// rival returns a Spec that touches what another one did: it changes entries of its maps, and reverses or shortens its lists.
func rival(t *rapid.T, spec object) object {
	doc := parse(encode(spec))
	eachObject("", doc, func(path string, doc object) {
		for _, name := range slices.Sorted(maps.Keys(doc)) {
			switch items := listOf(doc[name]); {
			case slices.Contains(stringMaps, lastName(path)) && lastName(path) != "metadata" && doc[name] != nil && objectOf(doc[name]) == nil:
				doc[name] = pick(t, []any{doc[name], "theirs"})
			case len(items) < 2 || keys[name] != nil:
			case oneIn(t, 4):
				doc[name] = items[1:]
			default:
				slices.Reverse(items)
			}
		}
	})
	return doc
}

// echo turns a state into a Spec that nearly repeats it: with members left out, respelled, shuffled, and half of the time with an edit.
func (v *vocabulary) echo(t *rapid.T, state object, near *trail) object {
	eachObject("", state, func(path string, doc object) {
		for _, name := range slices.Sorted(maps.Keys(doc)) {
			isKey := slices.Contains(keys[lastName(path)], name)
			if link, ok := doc[name].(string); ok && name != "selfLink" && strings.HasPrefix(link, computeRoot) {
				doc[name] = strings.TrimPrefix(link, pick(t, []string{"", computeRoot, computeRoot + "projects/demo/"}))
			} else if !isKey && oneIn(t, 12) {
				delete(doc, name)
			}
		}
	})
	if shuffle(t, state); oneIn(t, 2) {
		v.edit(t, state, v.root, v.leaf(t, *near))
	}
	return state
}

const computeRoot = "https://www.googleapis.com/compute/v1/"

func (v *vocabulary) edit(t *rapid.T, doc object, owner reflect.Type, path []*wire.Field) {
	f := path[0]
	inner := structOf(f.Type)
	switch {
	case oneIn(t, 16):
		doc[f.Name] = nil
	case len(path) == 1:
		doc[f.Name] = v.value(t, owner, f)
	case f.Type.Kind() == reflect.Slice:
		items, _ := doc[f.Name].([]any)
		if len(items) == 0 || oneIn(t, 2) {
			items = append(items, object{})
		}
		item := items[len(items)-1].(object)
		if v.edit(t, item, inner, path[1:]); wire.Of(inner).Field("remove") != nil && oneIn(t, 8) {
			item["remove"] = true
		}
		doc[f.Name] = items
	default:
		child, _ := doc[f.Name].(object)
		if child == nil {
			child = object{}
		}
		v.edit(t, child, inner, path[1:])
		doc[f.Name] = child
	}
	for _, key := range []string{owner.Name() + "." + f.Name, owner.Name()} {
		if choices := v.companions[key]; choices != nil && !oneIn(t, 12) {
			companions := parse(encode(pick(t, choices)))
			for _, name := range slices.Sorted(maps.Keys(companions)) {
				if _, ok := doc[name]; !ok {
					doc[name] = companions[name]
				}
			}
		}
	}
}

func (v *vocabulary) value(t *rapid.T, owner reflect.Type, f *wire.Field) any {
	leaf := f.Type
	if leaf.Kind() != reflect.String {
		leaf = leaf.Elem()
	}
	choices := v.values[owner.Name()+"."+f.Name]
	switch {
	case choices != nil:
	case v.values[f.Name] != nil:
		choices = v.values[f.Name]
	case v.enums[leaf.Name()] != nil:
		choices = v.enums[leaf.Name()]
	case f.Format == "duration":
		choices = []any{"0s", "30s", "900.50s"}
	default:
		choices = map[reflect.Kind][]any{
			reflect.String: {"a", "b", "c", ""}, reflect.Bool: {true, false}, reflect.Int64: {0, 1, 2, 30},
			reflect.Float64: {0, 0.3, 0.8, 1}, reflect.Struct: {object{}},
		}[leaf.Kind()]
	}
	switch f.Type.Kind() {
	case reflect.Slice:
		items := []any{}
		for range pick(t, []int{0, 1, 1, 1, 2, 3}) {
			if item := pick(t, choices); item != "" && !slices.Contains(items, item) {
				items = append(items, item)
			}
		}
		return items
	case reflect.Map:
		entries := object{}
		for range pick(t, []int{0, 1, 2}) {
			entries[pick(t, []string{"x", "y", "z.io/w"})] = pick(t, []any{"1", "2", "", nil})
		}
		return entries
	}
	return pick(t, choices)
}

// fields calls visit with the "Type.field" of each member of a document that has a value.
func fields(t reflect.Type, doc any, visit func(string)) {
	if items, ok := doc.([]any); ok {
		for _, item := range items {
			fields(t, item, visit)
		}
		return
	}
	given, _ := doc.(object)
	for _, f := range members(t) {
		if given[f.Name] != nil && given["remove"] == nil {
			if visit(t.Name() + "." + f.Name); structOf(f.Type) != nil {
				fields(structOf(f.Type), given[f.Name], visit)
			}
		}
	}
}

// allFields returns the "Type.field" of each writable field.
func (v *vocabulary) allFields() map[string]bool {
	all := map[string]bool{}
	for _, leaf := range v.leaves {
		owner := v.root
		for _, f := range leaf {
			all[owner.Name()+"."+f.Name], owner = true, structOf(f.Type)
		}
	}
	return all
}

// shuffle reorders each list whose order has no meaning.
func shuffle(t *rapid.T, doc object) {
	eachObject("", doc, func(_ string, doc object) {
		for _, name := range slices.Sorted(maps.Keys(doc)) {
			// Only their order tells apart rules without a priority, and accelerators without a type.
			needs := map[string]string{"routeRules": "priority", "accelerators": "acceleratorType"}[name]
			floats := func(item any) bool { return needs != "" && objectOf(item)[needs] == nil }
			if items := listOf(doc[name]); len(items) > 1 && slices.Contains(sets, name) && !slices.ContainsFunc(items, floats) {
				copy(items, rapid.Permutation(items).Draw(t, name))
			}
		}
	})
}

func choices(documents ...string) (objects []object) {
	for _, doc := range documents {
		objects = append(objects, parse([]byte(doc)))
	}
	return objects
}
