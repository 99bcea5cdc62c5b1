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
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// List reads the resources of a parent, page by page. An error is its last item.
func (c Client[R, S, B]) List(ctx context.Context, parent string) iter.Seq2[*R, error] {
	return listAs(ctx, c, parent, func(j *job[R, S, B], item []byte) (*R, error) {
		err := j.decode(item)
		return j.state, err
	})
}

// ListJSON is List with the bytes of each resource.
func (c Client[R, S, B]) ListJSON(ctx context.Context, parent string) iter.Seq2[[]byte, error] {
	return listAs(ctx, c, parent, func(_ *job[R, S, B], item []byte) ([]byte, error) { return item, nil })
}

func listAs[T, R, S, B any](ctx context.Context, c Client[R, S, B], parent string, convert func(*job[R, S, B], []byte) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		collection, err := c.Resource.API.ParseParent(c.Resource.Collection, parent)
		if err != nil {
			yield(none, plan.Invalid("parent", "%v", err))
			return
		}
		j, err := c.job(collection)
		if err == nil {
			err = j.list(ctx, func(data []byte) (more bool, err error) {
				item, err := convert(j, data)
				return err == nil && yield(item, nil), err
			})
		}
		if err != nil {
			yield(none, fmt.Errorf("listing %s: %w", collection, err))
		}
	}
}

// List visits each item of another collection, in the resource's API or in one of [Hooks.Reads].
func (s *Session) List(ctx context.Context, driver api.Driver, collection link.Name, visit func(item []byte) (more bool, err error)) error {
	other := *s
	other.driver, other.name = driver, collection
	return other.list(ctx, visit)
}

// list visits each item of the session's collection. It reports gaps last, since the other items are still of use.
func (s *Session) list(ctx context.Context, visit func(item []byte) (more bool, err error)) error {
	var gaps []string
	for token, seen := "", map[string]bool{}; ; {
		page, err := s.page(ctx, token)
		if err != nil {
			return err
		}
		if seen[page.Next] {
			return errors.New("the list is incomplete: the server repeats a page token")
		}
		for _, item := range page.Items {
			if more, err := visit(item); !more {
				return err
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
