package urlmap

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/route"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// String returns the plan as a diff for a person to review, with what it does to traffic.
func (p *Plan) String() string {
	var b strings.Builder
	b.WriteString(p.core.String())
	base := p.core.Name.Base
	writeTraffic(&b, base, p.traffic())
	for _, backend := range p.Unreferenced() {
		fmt.Fprintf(&b, "no longer referenced: %s\n", text.Safe(base.Short(backend)))
	}
	return b.String()
}

// A person reads no more than this many shifts, and then this many sums of the rest.
const maxShifts, maxSums = 100, 20

func writeTraffic(b *strings.Builder, base link.Base, traffic route.Traffic) {
	if traffic.Shifts == nil && !traffic.Partial {
		return
	}
	b.WriteString("traffic\n")
	line := func(format string, args ...any) { fmt.Fprintf(b, "  %s\n", text.Safe(fmt.Sprintf(format, args...))) }
	shown := min(len(traffic.Shifts), maxShifts)
	for _, s := range traffic.Shifts[:shown] {
		hosts := cmp.Or(strings.Join(s.Hosts[:min(len(s.Hosts), 3)], ","), "other hosts")
		if len(s.Hosts) > 3 {
			hosts += fmt.Sprintf(" and %d more", len(s.Hosts)-3)
		}
		before, after := s.Before.Describe(base), s.After.Describe(base)
		if s.Before.URL != s.After.URL && s.Before.URL != "" && s.After.URL != "" {
			before, after = before+" as "+s.Before.URL, after+" as "+s.After.URL
		}
		if len(s.Before.Uncertain)+len(s.After.Uncertain) > 0 {
			after += " (uncertain)"
		}
		line("%s %s: %s -> %s", hosts, s.Match, before, after)
	}
	counts, rest := map[string]int{}, len(traffic.Shifts)-shown
	for _, s := range traffic.Shifts[shown:] {
		counts[s.Before.Describe(base)+" -> "+s.After.Describe(base)]++
	}
	ways := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	for _, way := range ways[:min(len(ways), maxSums)] {
		line("%d more: %s", counts[way], way)
		rest -= counts[way]
	}
	if rest > 0 {
		line("%d more between other destinations", rest)
	}
	if traffic.Partial {
		line("for some hosts, only the first rules of their matcher were tried")
	}
}

// MarshalJSON writes the plan's kind, name, ID, requests, changes, warnings, traffic and unreferenced backends.
func (p *Plan) MarshalJSON() ([]byte, error) {
	doc, err := p.core.Document()
	if err != nil {
		return nil, err
	}
	return json.Marshal(struct {
		plan.Document
		Traffic      []Shift  `json:"traffic"`
		Unreferenced []string `json:"unreferenced"`
	}{doc, append([]Shift{}, p.Traffic()...), append([]string{}, p.Unreferenced()...)})
}
