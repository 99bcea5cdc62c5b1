package urlmap

import (
	"cmp"
	"errors"
	"slices"
)

// findByPriority finds the rule that a Spec means by its priority, where its matchRules are missing or shared.
func findByPriority(spec *RouteRule, rules []*routeRule, withKey []int) (int, error) {
	switch {
	case spec.Priority == nil, spec.Remove && withKey == nil:
		return -1, nil
	case spec.Remove: // The next plan would find the other one, and remove that too.
		return -1, errors.New("the current state has several items with this key, and a removal takes them all: leave the priority out, or use Prune")
	}
	at, found := slices.BinarySearchFunc(rules, *spec.Priority, func(r *routeRule, priority int64) int { return cmp.Compare(r.Priority, priority) })
	if !found { // The server keeps them in order, but a handmade state need not.
		at = slices.IndexFunc(rules, func(r *routeRule) bool { return r.Priority == *spec.Priority })
	}
	switch {
	case withKey != nil && !slices.Contains(withKey, at):
		return -1, errors.New("the current state has several items with this key: give the priority of the one that you mean")
	case at < 0:
		return -1, errors.New("nothing has this priority: a new item needs matchRules")
	}
	return at, nil
}
