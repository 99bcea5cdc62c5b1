package apply

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// WaitIdle returns once the operations that run on some resources have ended, however they did.
func (c Client[R, S, B]) WaitIdle(ctx context.Context, names ...string) error {
	byLocation := map[string][]link.Name{}
	for _, name := range names {
		n, err := c.Resource.ParseName(name)
		if err != nil {
			return err
		}
		byLocation[n.Location()] = append(byLocation[n.Location()], n)
	}
	for _, location := range slices.Sorted(maps.Keys(byLocation)) {
		j, err := c.job(byLocation[location][0])
		if err != nil {
			return err
		}
		if err := j.waitIdle(ctx, byLocation[location]); err != nil {
			return fmt.Errorf("waiting for the operations in %s: %w", location, err)
		}
	}
	return nil
}

func (s *Session) waitIdle(ctx context.Context, names []link.Name) error {
	s.scrub = withhold(true, nil) // Any of their requests may have had a secret.
	running, err := s.driver.Running(ctx, s.Reader(s.driver), s.name.Location())
	if err != nil {
		return err
	}
	for _, s.name = range names {
		for _, found := range running.On(s.name) {
			op, err := s.follow(found)
			if err == nil {
				err = s.wait(ctx, op, unbounded)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
