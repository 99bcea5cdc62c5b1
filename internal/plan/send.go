package plan

import (
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// An Encoded is a step that is ready to be sent.
type Encoded struct {
	Body []byte
	// Shown is the request with its secrets hidden.
	Shown gcpupdate.Request
	// Scrub takes those secrets out of a text. It is nil if there are none.
	Scrub api.Scrubber
}

// Encode builds a step's body, once. The lock is that of the
// latest read, from which the body gets back what Google's struct has lost.
func (p *Plan) Encode(i int, lock string, latest *engine.Read) (e Encoded, err error) {
	if e.Shown = p.Outline(i); e.Shown.Call == gcpupdate.Delete {
		return e, nil
	}
	e.Body, err = p.Result.EncodeOn(latest, func(w *engine.Writer) any {
		e.Shown.Body = p.Steps[i].Body(w, lock)
		return e.Shown.Body
	})
	if err != nil {
		return Encoded{}, err
	}
	if secrets := p.redact(e.Shown); len(secrets) > 0 {
		e.Scrub = func(message string) string { return engine.Scrub(message, secrets) }
	}
	return e, nil
}

// Shown returns a step's request with its secrets hidden.
func (p *Plan) Shown(i int) gcpupdate.Request {
	r := p.Request(i)
	p.redact(r)
	return r
}

// HasSecret reports whether a step sends one.
func (p *Plan) HasSecret(i int) bool { return len(p.redact(p.Request(i))) > 0 }

// redact hides the secrets of a request, and returns those that are not blank.
func (p *Plan) redact(r gcpupdate.Request) []string {
	if r.Body == nil {
		return nil
	}
	return slices.DeleteFunc(p.Result.Redact(r.Body), func(secret string) bool { return strings.TrimSpace(secret) == "" })
}

// A Standing says whether some fields are as they were before a plan, and whether they are as it leaves them.
type Standing struct{ AsBefore, AsAfter bool }

// Checkable returns the smallest fields within some that the plan changes, and that a
// read can confirm. Whatever lies beside them is the server's to fill in. The changes are those of the fields.
func (p *Plan) Checkable(fields []string, changes []gcpupdate.Change) (paths []string) {
	changed := p.Result.Paths()
	for _, change := range p.Extra {
		changed = append(changed, change.Path)
	}
	for _, path := range changed {
		within := func(field string) bool { return text.Under(path, field) }
		holds := func(field string) bool { return text.Under(field, path) }
		written := slices.ContainsFunc(fields, within) || slices.ContainsFunc(fields, holds)
		// A new resource's empty block asks for nothing, and nor does what it does not inherit.
		asks := func(c gcpupdate.Change) bool { return holds(c.Path) && c.Action != gcpupdate.Removed }
		asked := !p.Creates || slices.ContainsFunc(changes, asks)
		if written && asked && !p.Result.IsCreateOnly(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// Compare says how some fields stand in a state that was read after the plan was built.
func (p *Plan) Compare(state any, fields []string) Standing {
	if len(fields) == 0 {
		return Standing{true, true}
	}
	asBefore, asAfter := p.Result.Compare(state, fields)
	return Standing{asBefore, asAfter}
}
