package urlmap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// byEachKey merges the rules that have several keys, as a host rule has hosts. A
// Spec speaks of keys, so a rule splits when only some of its keys change, and
// goes when it has none left. Norm gives the spelling that equal keys share.
func byEachKey[T, S any](keysOf func(*T) *[]string, specKeysOf func(*S) *[]string, norm func(string) string) schema.Merging[T, S] {
	return schema.Merging[T, S]{
		Split:     func(rule *T) []*T { return splitByKey(rule, keysOf, norm) },
		SplitSpec: func(rule *S) []*S { return splitByKey(rule, specKeysOf, norm) },
		Join:      func(l schema.ListEditor[T, S]) []schema.Joined[*T] { return join(l, keysOf) },
	}
}

// splitByKey returns a shallow copy of a rule for each of its keys.
func splitByKey[T any](rule *T, keysOf func(*T) *[]string, norm func(string) string) (pieces []*T) {
	keys := *keysOf(rule)
	if len(keys) <= 1 {
		return []*T{rule}
	}
	seen := make(map[string]bool, len(keys))
	for i, key := range keys {
		if !seen[norm(key)] {
			piece := new(*rule)
			*keysOf(piece) = keys[i : i+1 : i+1]
			pieces, seen[norm(key)] = append(pieces, piece), true
		}
	}
	return pieces
}

// A joining puts the pieces of a list together again, and disturbs as little as it can.
type joining[T, S any] struct {
	schema.ListEditor[T, S]
	keysOf func(*T) *[]string
	rules  []schema.Joined[*T]
	// inPlace leads from a rule of the current state to the one that takes its place.
	inPlace map[int]int
}

func join[T, S any](l schema.ListEditor[T, S], keysOf func(*T) *[]string) []schema.Joined[*T] {
	j := &joining[T, S]{ListEditor: l, keysOf: keysOf, inPlace: map[int]int{}}
	// homes leads from a rule of the Spec to the one that has some of its keys already.
	homes := map[int]int{}
	var changed, returning []int
	for i := range l.Len() {
		spec, _ := l.Spec(i)
		switch isNew := l.Was(i) == nil; {
		case l.Changed(i) && (l.Siblings(i) != nil || isNew && spec == nil):
			returning = append(returning, i)
		case l.Changed(i):
			changed = append(changed, i)
		case l.Now(i) != nil:
			rule, ok := j.inPlace[l.Source(i)]
			if !ok {
				rule = j.start(i)
			}
			j.add(i, rule)
			if _, ok := homes[j.order(i)]; !ok {
				homes[j.order(i)] = rule
			}
		}
	}
	slices.SortStableFunc(changed, func(a, b int) int { return cmp.Compare(j.order(a), j.order(b)) })
	for len(changed) > 0 {
		order, count := j.order(changed[0]), 1
		for count < len(changed) && j.order(changed[count]) == order {
			count++
		}
		home, ok := homes[order]
		if !ok {
			home = j.start(changed[0])
		}
		j.place(changed[:count], home)
		changed = changed[count:]
	}
	j.rejoin(returning)
	return j.rules
}

// rejoin puts each piece that is given back in the rule of its former sibling, if the two are alike again.
func (j *joining[T, S]) rejoin(pieces []int) {
	ruleOf := map[string]int{}
	for rule := 0; pieces != nil && rule < len(j.rules); rule++ {
		for _, key := range *j.keysOf(j.rules[rule].Item) {
			ruleOf[key] = rule
		}
	}
	ahead := map[string][]string{} // the keys that go just before each key
	for _, i := range pieces {
		if j.Siblings(i) == nil {
			j.add(i, j.start(i))
			continue
		}
		own, sibling := (*j.keysOf(j.Now(i)))[0], j.Siblings(i)[0]
		leads := strings.EqualFold(own, sibling)
		if leads {
			sibling = j.Siblings(i)[1]
		}
		switch rule, found := ruleOf[sibling]; {
		case !found || j.Content(j.rules[rule].Piece) != j.Content(i):
			ruleOf[own] = j.start(i)
			j.add(i, ruleOf[own])
		case leads:
			ruleOf[own], ahead[sibling] = rule, append(ahead[sibling], own)
		default:
			ruleOf[own] = rule
			j.add(i, rule)
		}
	}
	for rule := 0; len(ahead) > 0 && rule < len(j.rules); rule++ {
		keys := j.keysOf(j.rules[rule].Item)
		*keys = withKeysAhead(nil, *keys, ahead)
	}
}

func withKeysAhead(out, keys []string, ahead map[string][]string) []string {
	for _, key := range keys {
		before := ahead[key]
		delete(ahead, key)
		out = append(withKeysAhead(out, before, ahead), key)
	}
	return out
}

// order is the index of the Spec's rule that names a piece. Those that none names go by their own rule.
func (j *joining[T, S]) order(i int) int {
	if _, order := j.Spec(i); order >= 0 {
		return order
	}
	return -1 - j.Source(i)
}

// place keeps the changed pieces of one of the Spec's rules together where they come out alike. New keys go to its home.
func (j *joining[T, S]) place(pieces []int, home int) {
	alike := map[string]int{j.Content(j.rules[home].Piece): home}
	for _, i := range pieces {
		if j.Was(i) == nil {
			j.add(i, home)
			continue
		}
		content := j.Content(i)
		if _, ok := alike[content]; !ok {
			alike[content] = j.start(i)
		}
		j.add(i, alike[content])
	}
}

// start begins a rule that is like a piece, in the place of the piece's own rule if that is free.
func (j *joining[T, S]) start(i int) (rule int) {
	_, taken := j.inPlace[j.Source(i)]
	joined := schema.Joined[*T]{Item: new(*j.Now(i)), Piece: i, InPlace: !taken && j.Was(i) != nil}
	if *j.keysOf(joined.Item) = nil; joined.InPlace {
		j.inPlace[j.Source(i)] = len(j.rules)
	}
	j.rules = append(j.rules, joined)
	return len(j.rules) - 1
}

func (j *joining[T, S]) add(i, rule int) {
	keys := j.keysOf(j.rules[rule].Item)
	*keys = append(*keys, *j.keysOf(j.Now(i))...)
}
