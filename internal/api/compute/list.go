package compute

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// allScopes takes the place of the scope in the path of a whole project's list.
const allScopes = "aggregated"

func (d driver) ParseParent(collection, parent string) (link.Name, error) {
	item := "/" + collection + "/any"
	n, err := d.ParseName(collection, parent+item)
	if err != nil {
		if n, err = d.ParseName(collection, parent+"/global"+item); err != nil || n.Scope != "global" {
			return link.Name{}, fmt.Errorf("%q is not of the form projects/PROJECT, projects/PROJECT/global or projects/PROJECT/regions/REGION", parent)
		}
		n.Scope = allScopes
	}
	n.ID = ""
	return n, nil
}

func (driver) PagePath(collection link.Name, token string) string {
	query := url.Values{}
	if collection.Scope == allScopes { // Without it, one region that is down fails the call.
		query.Set("returnPartialSuccess", "true")
	}
	if token != "" {
		query.Set("pageToken", token)
	}
	return (&url.URL{Path: collection.String(), RawQuery: query.Encode()}).RequestURI()
}

type warning struct{ Code, Message string }

// gaps returns the warning, if it says that resources are missing.
func (w warning) gaps(scope string) []string {
	switch w.Code {
	case "UNREACHABLE", "PARTIAL_SUCCESS", "LIST_OVERHEAD_QUOTA_EXCEED":
		return []string{fmt.Sprintf("%s: %s %s", scope, w.Code, w.Message)}
	}
	return nil
}

// A list is a reply whose items are those of one scope, or a map of scopes.
type list[Items any] struct {
	Items         Items
	NextPageToken string
	Unreachables  []string
	Warning       warning
}

// page returns all but the items.
func (l list[Items]) page(scope string) api.Page {
	page := api.Page{Next: l.NextPageToken, Gaps: l.Warning.gaps(scope)}
	for _, missing := range l.Unreachables {
		page.Gaps = append(page.Gaps, missing+": UNREACHABLE")
	}
	return page
}

func (driver) DecodePage(collection link.Name, reply []byte) (api.Page, error) {
	if collection.Scope == allScopes {
		return decodeScopes(collection.Collection, reply)
	}
	var l list[[]json.RawMessage]
	err := json.Unmarshal(reply, &l)
	page := l.page(collection.Scope)
	page.Items = l.Items
	return page, err
}

func decodeScopes(collection string, reply []byte) (api.Page, error) {
	var l list[map[string]map[string]json.RawMessage]
	if err := json.Unmarshal(reply, &l); err != nil {
		return api.Page{}, err
	}
	page := l.page(allScopes)
	for _, scope := range slices.Sorted(maps.Keys(l.Items)) {
		var items []json.RawMessage
		var w warning
		for member, v := range map[string]any{collection: &items, "warning": &w} {
			if data, ok := l.Items[scope][member]; ok {
				if err := json.Unmarshal(data, v); err != nil {
					return api.Page{}, err
				}
			}
		}
		page.Items, page.Gaps = append(page.Items, items...), append(page.Gaps, w.gaps(scope)...)
	}
	return page, nil
}
