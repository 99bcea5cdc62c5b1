package urlmap

import (
	"fmt"
	"net/http"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/route"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Router says where a URL map sends a request, without a call to Google. It is safe for concurrent use.
type Router struct{ router *route.Router }

// A Route is where a request goes: to one backend, to a split, or back with a redirect.
type Route struct {
	// Service is the link of the backend service or bucket. For a split it is set
	// only if one backend gets all requests.
	Service string `json:"service,omitempty"`
	// Split holds the backends of a split, including those with a weight of 0.
	Split []Share `json:"split,omitempty"`
	// URL is what the backend is asked for, after any rewrite.
	URL string `json:"url,omitempty"`
	// Redirect is the full URL that the client is sent to, and Status its HTTP status.
	Redirect string `json:"redirect,omitempty"`
	Status   int    `json:"status,omitempty"`
	// Rule is the path of the rule that decided, or ends in "default". It is empty
	// for a path with "/../", which the load balancer redirects before any rule.
	Rule string `json:"rule,omitempty"`
	// Uncertain holds what was assumed where Google's documentation does not say how a load balancer behaves.
	Uncertain []string `json:"uncertain,omitempty"`
}

// A Share is one backend's part of a split.
type Share struct {
	Service string `json:"service"`
	// Fraction is from 0 to 1.
	Fraction float64 `json:"fraction"`
}

func publicRoute(r route.Route) Route {
	public := Route{Service: r.Service, URL: r.URL, Redirect: r.Redirect, Status: r.Status, Rule: r.Rule, Uncertain: r.Uncertain}
	for _, s := range r.Split {
		public.Split = append(public.Split, Share(s))
	}
	return public
}

// NewRouter returns the router of a map, such as a GET response or the result of
// [Plan.Predict]. It keeps a copy, so later changes to m do not reach it.
func NewRouter(m *compute.UrlMap) (*Router, error) {
	if m == nil {
		return nil, plan.Invalid("", "the URL map is nil")
	}
	if err := engine.CheckItems(resourceSchema(), m); err != nil {
		return nil, err
	}
	r := route.New(wire.Clone(m))
	var errs gcpupdate.Errors
	r.Check(func(path, format string, args ...any) {
		errs = append(errs, &gcpupdate.FieldError{Kind: gcpupdate.ErrInvalid, Path: path, Detail: fmt.Sprintf(format, args...)})
	})
	if errs != nil {
		return nil, errs
	}
	return &Router{r}, nil
}

// Resolve returns where a request goes. It reads the request's host, URL, method
// and headers. If the answer depends on a zero that was lost when the map was
// decoded, the error is [gcpupdate.ErrAmbiguous].
func (r *Router) Resolve(req *http.Request) (Route, error) {
	switch {
	case r.router == nil:
		return Route{}, plan.Invalid("", "the Router has no map: make it with NewRouter")
	case req == nil || req.URL == nil:
		return Route{}, plan.Invalid("", "the request has no URL")
	}
	to, lost := r.router.Resolve(req)
	switch {
	case lost:
		return Route{}, gcpupdate.Errors{{Kind: gcpupdate.ErrAmbiguous, Path: to.Rule,
			Detail: "a rule before this one has a match whose kind was lost in decoding: decode the map with fieldmask.Unmarshal"}}
	case to.Service == "" && to.Split == nil && to.Redirect == "":
		return Route{}, plan.Invalid(to.Rule, "names no service, no split with a weight above 0, and no redirect")
	}
	return publicRoute(to), nil
}
