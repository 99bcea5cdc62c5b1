package urlmap

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// String returns the plan as a diff for a person to review, with what it does to traffic.
func (p *Plan) String() string {
	var b strings.Builder
	b.WriteString(p.core.String())
	base := p.core.Name.Base
	for i, s := range p.Traffic() {
		if i == 0 {
			b.WriteString("traffic\n")
		}
		hosts := cmp.Or(strings.Join(s.Hosts[:min(len(s.Hosts), 3)], ","), "other hosts")
		if len(s.Hosts) > 3 {
			hosts += fmt.Sprintf(" and %d more", len(s.Hosts)-3)
		}
		before, after := s.Before.describe(base), s.After.describe(base)
		if s.Before.URL != s.After.URL && s.Before.URL != "" && s.After.URL != "" {
			before, after = before+" as "+s.Before.URL, after+" as "+s.After.URL
		}
		if len(s.Before.Uncertain)+len(s.After.Uncertain) > 0 {
			after += " (uncertain)"
		}
		fmt.Fprintf(&b, "  %s\n", text.Safe(fmt.Sprintf("%s %s: %s -> %s", hosts, s.Match, before, after)))
	}
	for _, backend := range p.Unreferenced() {
		fmt.Fprintf(&b, "no longer referenced: %s\n", text.Safe(base.Short(backend)))
	}
	return b.String()
}

// MarshalJSON writes the plan's kind, name, requests, changes, warnings, traffic and unreferenced backends.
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
