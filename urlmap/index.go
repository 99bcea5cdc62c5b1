package urlmap

import (
	"slices"
	"strings"
)

// An index finds the few predicates of a matcher that can match a request, or
// cover another predicate, so that neither costs a walk of all rules. Each is
// filed under its literal prefix, and under the rarest exact value that it asks for.
type index struct {
	// ofRule holds each rule's predicates.
	ofRule  [][]*predicate
	buckets map[string]*bucket
	lengths []int // of the literals, ascending
}

type bucket struct {
	plain    []*predicate
	subjects []subject
	byValue  map[exactValue][]*predicate
}

type exactValue struct {
	subject
	value string
}

func (c *condition) isExact() bool { return c.kind == exact && !c.inverted }

// newIndex skips the rules that are nil.
func newIndex(rules []*routeRule) *index {
	x := &index{ofRule: make([][]*predicate, len(rules)), buckets: make(map[string]*bucket, len(rules))}
	uses, order := map[exactValue]int{}, 0
	for i, rule := range rules {
		for j := 0; rule != nil && j < len(rule.MatchRules); j++ {
			p := newPredicate(rule.MatchRules[j], i, order)
			x.ofRule[i], order = append(x.ofRule[i], p), order+1
			for _, c := range p.conditions {
				uses[exactValue{c.subject, c.value}]++
			}
		}
	}
	for _, predicates := range x.ofRule {
		for _, p := range predicates {
			x.file(p, uses)
		}
	}
	slices.Sort(x.lengths)
	x.lengths = slices.Compact(x.lengths)
	return x
}

func (x *index) file(p *predicate, uses map[exactValue]int) {
	literal := strings.ToLower(p.literal)
	b := x.buckets[literal]
	if b == nil {
		b = new(bucket)
		x.buckets[literal], x.lengths = b, append(x.lengths, len(literal))
	}
	var rarest *exactValue
	for _, c := range p.conditions {
		if v := (exactValue{c.subject, c.value}); c.isExact() && (rarest == nil || uses[v] < uses[*rarest]) {
			rarest = &v
		}
	}
	if rarest == nil {
		b.plain = append(b.plain, p)
		return
	}
	if b.byValue == nil {
		b.byValue = map[exactValue][]*predicate{}
	}
	if b.byValue[*rarest] = append(b.byValue[*rarest], p); !slices.Contains(b.subjects, rarest.subject) {
		b.subjects = append(b.subjects, rarest.subject)
	}
}

// candidates returns, in order, the predicates that a path and the values of its subjects leave in question.
func (x *index) candidates(path string, value func(subject) (string, bool)) (found []*predicate) {
	path = strings.ToLower(path)
	for _, n := range x.lengths {
		if n > len(path) {
			break
		}
		b := x.buckets[path[:n]]
		if b == nil {
			continue
		}
		found = append(found, b.plain...)
		for _, s := range b.subjects {
			if v, ok := value(s); ok {
				found = append(found, b.byValue[exactValue{s, v}]...)
			}
		}
	}
	slices.SortFunc(found, func(a, b *predicate) int { return a.order - b.order })
	return found
}
