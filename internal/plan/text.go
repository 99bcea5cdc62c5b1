package plan

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// String returns the plan as a diff for a person to review.
func (p *Plan) String() string {
	var b strings.Builder
	switch {
	case p.Result == nil:
		return "no changes\n"
	case p.Empty():
		fmt.Fprintf(&b, "%s %s: no changes\n", p.Kind, p.Name)
	case p.Creates:
		fmt.Fprintf(&b, "create %s %s\n", p.Kind, p.Name)
	case p.Deletes != nil:
		fmt.Fprintf(&b, "delete %s %s\n", p.Kind, p.Name)
	default:
		fmt.Fprintf(&b, "update %s %s\n", p.Kind, p.Name)
	}
	for i, s := range p.Steps {
		fmt.Fprintf(&b, "  %d. ", i+1)
		if s.Disruption != "" {
			fmt.Fprintf(&b, "[%s] ", s.Disruption)
		}
		fmt.Fprintln(&b, strings.TrimSpace(string(s.Call)+" "+strings.Join(s.Fields, ", ")))
	}
	for _, c := range p.Changes() {
		if c.Path != "" { // The first line tells of the resource as a whole.
			p.writeChange(&b, c)
		}
	}
	for _, w := range p.Warnings() {
		fmt.Fprintf(&b, "  ! %s\n", text.Safe(w.String()))
	}
	for _, path := range p.Unknown {
		fmt.Fprintf(&b, "  ? %s: not known yet\n", text.Safe(path))
	}
	if p.Unknown != nil {
		b.WriteString("  This is a preview, and cannot be applied. The unknown values may change more.\n")
	}
	return b.String()
}

func (p *Plan) writeChange(b *strings.Builder, c gcpupdate.Change) {
	switch c.Action {
	case gcpupdate.Added:
		fmt.Fprintf(b, "  + %s: %s", c.Path, p.show(c.New))
	case gcpupdate.Removed:
		fmt.Fprintf(b, "  - %s: %s", c.Path, p.show(c.Old))
	case gcpupdate.Moved:
		fmt.Fprintf(b, "  > %s: moves from priority %s to %s", c.Path, c.Old, c.New)
	case gcpupdate.Changed:
		fmt.Fprintf(b, "  ~ %s: %s -> %s", c.Path, p.show(c.Old), p.show(c.New))
	}
	if c.Reason != "" {
		fmt.Fprintf(b, "  # %s", text.Safe(c.Reason))
	}
	b.WriteByte('\n')
}

var computeLink = regexp.MustCompile(`"https://[a-z.]+/compute/[a-z0-9]+/projects/[^"\\]*"`)

// show returns a value on one line, with its links shortened.
func (p *Plan) show(value []byte) string {
	if value == nil {
		return "unknown"
	}
	if spaced, err := jsontext.AppendFormat(nil, value, jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)); err == nil {
		value = spaced
	}
	return text.Escape(computeLink.ReplaceAllStringFunc(string(value), func(quoted string) string {
		return `"` + p.Name.Short(quoted[1:])
	}))
}

// LogValue returns the JSON of v, which slog's handlers show better than a struct of pointers.
func LogValue(v any) slog.Value {
	data, err := json.Marshal(v)
	if err != nil {
		return slog.AnyValue(err)
	}
	return slog.AnyValue(json.RawMessage(data))
}
