package compute

import (
	"context"
	"net/url"

	"github.com/gcpupdate/gcpupdate/internal/api"
)

func (driver) Running(ctx context.Context, read api.Reader, location string) (api.Running, error) {
	running, query := api.Running{}, url.Values{"filter": {"status != DONE"}}
	for seen := map[string]bool{}; ; {
		var page list[[]struct{ Name, Status, TargetLink string }]
		if err := read(ctx, location+"/operations?"+query.Encode(), &page); err != nil {
			return nil, err
		}
		for _, o := range page.Items {
			running.Add(o.TargetLink, &api.Operation{ID: o.Name, Done: o.Status == "DONE", Status: o.Status})
		}
		if page.NextPageToken == "" || seen[page.NextPageToken] {
			return running, nil
		}
		seen[page.NextPageToken] = true
		query.Set("pageToken", page.NextPageToken)
	}
}
