package apply

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// List reads the resources of a parent, page by page. An error is its last item.
func (c Client[R, S, B]) List(ctx context.Context, parent string) iter.Seq2[*R, error] {
	return func(yield func(*R, error) bool) {
		collection, err := c.Resource.API.ParseParent(c.Resource.Collection, parent)
		if err != nil {
			yield(nil, plan.Invalid("parent", "%v", err))
			return
		}
		j, err := c.job(collection)
		if err == nil {
			err = j.list(ctx, func(item *R) bool { return yield(item, nil) })
		}
		if err != nil {
			yield(nil, fmt.Errorf("listing %s: %w", collection, err))
		}
	}
}

// list returns nil once yield has asked it to stop.
func (j *job[R, S, B]) list(ctx context.Context, yield func(*R) bool) error {
	var gaps []string
	for token, seen := "", map[string]bool{}; ; {
		page, err := j.page(ctx, token)
		if err != nil {
			return err
		}
		if seen[page.Next] {
			return errors.New("the list is incomplete: the server repeats a page token")
		}
		for _, item := range page.Items {
			if err := j.decode(item); err != nil {
				return err
			}
			if !yield(j.state) {
				return nil
			}
		}
		gaps = append(gaps, page.Gaps...)
		if token = page.Next; token == "" {
			break
		}
		seen[token] = true
	}
	if slices.Sort(gaps); len(gaps) > 0 {
		return fmt.Errorf("the list is incomplete: %s", api.Brief(strings.Join(slices.Compact(gaps), "; ")))
	}
	return nil
}

func (s *Session) page(ctx context.Context, token string) (api.Page, error) {
	reply, err := s.fetch(ctx, s.driver, s.driver.PagePath(s.name, token))
	if api.FaultOf(err) == api.Missing {
		err = fmt.Errorf("%w: %w", gcpupdate.ErrNotFound, err)
	}
	if err != nil {
		return api.Page{}, err
	}
	return s.driver.DecodePage(s.name, reply)
}
