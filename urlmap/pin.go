package urlmap

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/apply"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// pinRules keeps an edit by priority on the rule that it first meant, when
// Reconcile plans again after another writer, who may have renumbered the rules.
func pinRules(_ context.Context, _ *apply.Session, in *apply.Inputs[urlMap, Spec, Builder]) (err error) {
	if in.First == in.Current {
		return nil
	}
	if in.Desired, err = pinned(in.Desired, in.First, in.Current); err != nil {
		return err
	}
	if in.Builder.LastApplied != nil {
		in.Builder.LastApplied, err = pinned(in.Builder.LastApplied, in.First, in.Current)
	}
	return err
}

// pinned returns a copy of a Spec whose priorities pick the same rules in the current state as they did in the first.
func pinned(spec *Spec, first, current *urlMap) (*Spec, error) {
	spec = spec.DeepCopy()
	then, now := numberings(first), numberings(current)
	for _, m := range spec.PathMatchers {
		for _, r := range m.RouteRules {
			if m.Name == nil || r.Priority == nil {
				continue
			}
			matches, held := then[*m.Name].matches[*r.Priority]
			was, is := then[*m.Name].priorities[matches], now[*m.Name].priorities[matches]
			// A rule with matches goes by those, and needs its priority only to be told from rules with the same.
			byMatches := len(r.MatchRules) > 0 && len(was) == 1
			switch {
			case !held || byMatches || slices.Equal(was, is):
			case len(was) == 1 && len(is) == 1:
				*r.Priority = is[0]
			default:
				return nil, fmt.Errorf("%w: %s: another writer has changed or removed the rule that had priority %d",
					gcpupdate.ErrConflict, text.Item("pathMatchers", *m.Name), *r.Priority)
			}
		}
	}
	return spec, nil
}

// A numbering leads from the priorities of a matcher's rules to their matches, as JSON, and back.
type numbering struct {
	matches    map[int64]string
	priorities map[string][]int64
}

func numberings(state *urlMap) map[string]numbering {
	byMatcher := map[string]numbering{}
	for _, m := range state.PathMatchers {
		if m == nil {
			continue
		}
		n := numbering{map[int64]string{}, map[string][]int64{}}
		for _, r := range m.RouteRules {
			if r != nil {
				matches, _ := json.Marshal(r.MatchRules) // It was decoded from JSON.
				n.matches[r.Priority] = string(matches)
				n.priorities[string(matches)] = append(n.priorities[string(matches)], r.Priority)
			}
		}
		byMatcher[m.Name] = n
	}
	return byMatcher
}
