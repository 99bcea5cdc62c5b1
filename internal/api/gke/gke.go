// Package gke is the driver of Google Kubernetes Engine.
package gke

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"

	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// Driver is that of GKE.
var Driver api.Driver = driver{}

type driver struct{}

func (driver) Home() api.Home { return api.Home{Host: "container", Prefix: "v1/"} }

func (driver) ParseName(collection, name string) (link.Name, error) {
	var s [6]string
	n, ok := parse(s[:], name)
	if !ok || s[2] != "clusters" || s[4] != collection {
		return link.Name{}, fmt.Errorf("%q is not of the form projects/PROJECT/locations/LOCATION/clusters/CLUSTER/%s/NAME", name, collection)
	}
	n.Owner = s[2] + "/" + s[3]
	return n, nil
}

func (driver) ParseOperation(name string) (link.Name, error) {
	var s [4]string
	n, ok := parse(s[:], name)
	if !ok || n.Collection != "operations" {
		return link.Name{}, fmt.Errorf("%q is not of the form projects/PROJECT/locations/LOCATION/operations/NAME", name)
	}
	return n, nil
}

// parse reads a name whose segments after the project fill s.
func parse(s []string, name string) (_ link.Name, ok bool) {
	project, rest := link.Split(name)
	count := link.Segments(s, project, rest)
	// A zonal pool's self link says zones, but requests take locations.
	located := s[0] == "locations" || s[0] == "zones"
	n := link.Name{Base: link.Base{Project: project}, Scope: "locations/" + s[1], Collection: s[len(s)-2], ID: s[len(s)-1]}
	return n, located && count == len(s)
}

func (d driver) ParseParent(collection, parent string) (link.Name, error) {
	n, err := d.ParseName(collection, parent+"/"+collection+"/any")
	if err != nil {
		return n, fmt.Errorf("%q is not of the form projects/PROJECT/locations/LOCATION/clusters/CLUSTER", parent)
	}
	n.ID = ""
	return n, nil
}

// PagePath takes no token, since a cluster's pools come in one page.
func (driver) PagePath(pools link.Name, _ string) string { return pools.CollectionPath() }

func (driver) DecodePage(_ link.Name, reply []byte) (api.Page, error) {
	var list struct{ NodePools []json.RawMessage }
	err := json.Unmarshal(reply, &list)
	return api.Page{Items: list.NodePools}, err
}

// IdentityFields stands in for the id that a pool lacks: each instance group has a random part in its name.
func (driver) IdentityFields() []string { return []string{"instanceGroupUrls"} }

func (driver) LockField() string { return "etag" }

func (driver) Method(call gcpupdate.Call, name link.Name) api.Method {
	switch call {
	case gcpupdate.Create:
		return api.Method{Verb: http.MethodPost, Path: name.CollectionPath(), Creates: true}
	case gcpupdate.Delete:
		return api.Method{Verb: http.MethodDelete, Path: name.String()}
	case gcpupdate.Update:
		return api.Method{Verb: http.MethodPut, Path: name.String(), SendsLock: true, MovesLock: true}
	}
	// A pool's size lies in its instance groups, and can change without the etag.
	return api.Method{Verb: http.MethodPost, Path: name.String() + ":" + string(call), MovesLock: call != gcpupdate.SetSize}
}

// saysBusy holds the wordings of a busy cluster, for which GKE has no code of its own, and not always a reason.
var saysBusy = regexp.MustCompile(`(?i)CLUSTER_ALREADY_HAS_OPERATION|incompatible operation|please wait and try again|is currently being created|too many operations`)

func (driver) Classify(e *googleapi.Error) api.Fault {
	switch {
	case e.Code >= http.StatusInternalServerError:
		return api.Final // It means what it does in any API, whatever its words.
	case api.HasReason(e, "clusterAlreadyHasOperation"), saysBusy.MatchString(e.Message):
		return api.Busy
	case api.HasReason(e, "alreadyExists"):
		return api.Exists
	case e.Code == http.StatusConflict:
		return api.Stale
	case e.Code == http.StatusPreconditionFailed, api.HasReason(e, "failedPrecondition"):
		return api.Unmet
	}
	return api.Final
}
