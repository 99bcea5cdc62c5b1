package apply

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// secretMark ends the name that Start returns for a request with a secret. The
// name is all that reaches another process, which must know not to repeat the server's words.
const secretMark = "#secret"

// Start sends the first step of a plan, and returns the operation to wait for.
func (c Client[R, S, B]) Start(ctx context.Context, p *plan.Plan) (operation string, err error) {
	j, err := c.jobFor(p)
	if err != nil || len(p.Steps) == 0 {
		return "", err
	}
	s := j.step(p, 0)
	s.detach = true
	if err := s.run(ctx); err != nil {
		return "", s.failed(err)
	}
	if s.operation != "" && s.scrub != nil {
		return s.operation + secretMark, nil
	}
	return s.operation, nil
}

// Poll reports whether an operation is done, and its failure.
func (c Client[R, S, B]) Poll(ctx context.Context, name string) (done bool, err error) {
	const misses = 3 // Few, since the caller does not want to wait.
	return c.resume(ctx, name, func(s *Session, op *operation) error { return s.poll(ctx, op, misses) })
}

// Wait returns once an operation is done, with its failure.
func (c Client[R, S, B]) Wait(ctx context.Context, name string) error {
	_, err := c.resume(ctx, name, func(s *Session, op *operation) error { return s.wait(ctx, op, unbounded) })
	return err
}

func (c Client[R, S, B]) resume(ctx context.Context, name string, look func(*Session, *operation) error) (done bool, err error) {
	name, marked := strings.CutSuffix(name, secretMark)
	parsed, err := c.Resource.API.ParseOperation(name)
	if err != nil {
		return false, plan.Invalid("operation", "%v", err)
	}
	j, err := c.job(parsed)
	if err != nil {
		return false, err
	}
	j.scrub = withhold(marked, c.Resource.SecretNames)
	op := &operation{path: parsed.String()}
	switch err := look(&j.Session, op); {
	case api.FaultOf(err) == api.Missing:
		return false, fmt.Errorf("%w: %w", gcpupdate.ErrNotFound, err)
	case err != nil || !op.done:
		return false, err
	}
	j.announce(ctx, op)
	return true, op.failure
}

// withhold scrubs without knowing the secrets. It leaves out every message, or only those that name a secret's field.
func withhold(every bool, fields []string) api.Scrubber {
	return func(message string) string {
		folded := text.Fold(message)
		if every || slices.ContainsFunc(fields, func(field string) bool { return strings.Contains(folded, text.Fold(field)) }) {
			return "(secret): the server's words may quote one, so read them in the operation itself"
		}
		return message
	}
}
