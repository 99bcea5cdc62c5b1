// Package apply sends plans: it reads, writes, waits, retries and plans again.
package apply

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"google.golang.org/api/googleapi"
	"google.golang.org/api/option"
	"google.golang.org/api/option/internaloption"
	htransport "google.golang.org/api/transport/http"
)

// maxResponse is far above the largest resource, which is a URL map of 1 MB.
const maxResponse = 64 << 20

// An Endpoint is one of Google's APIs, with the credentials for it.
type Endpoint struct {
	client *http.Client
	// root is the URL that the path of a resource is appended to.
	root string
}

// The roots of the APIs. The base is what option.WithEndpoint replaces, as in Google's generated clients.
var (
	Compute   = API{host: "compute", base: "compute/v1/"}
	Container = API{host: "container", prefix: "v1/"}
	// ComputeBesideContainer is Compute Engine for a client whose configured endpoint, if it has one, is GKE's.
	ComputeBesideContainer = API{host: "compute", prefix: "compute/v1/"}
)

// An API says where an API is by default.
type API struct{ host, base, prefix string }

// Dial prepares an endpoint as Google's generated clients do.
func (a API) Dial(ctx context.Context, opts []option.ClientOption) (*Endpoint, error) {
	client, base, err := htransport.NewClient(ctx, append([]option.ClientOption{
		internaloption.WithDefaultScopes("https://www.googleapis.com/auth/cloud-platform"),
		internaloption.WithDefaultEndpointTemplate("https://" + a.host + ".UNIVERSE_DOMAIN/" + a.base),
		internaloption.WithDefaultMTLSEndpoint("https://" + a.host + ".mtls.googleapis.com/" + a.base),
		internaloption.EnableNewAuthLibrary(),
	}, opts...)...)
	if err != nil {
		return nil, err
	}
	// The transport would add the credentials to a redirected request too, whatever its host.
	guarded := *client
	guarded.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Endpoint{&guarded, strings.TrimSuffix(base, "/") + "/" + a.prefix}, nil
}

// do makes one call. The path must come from a checked name.
func (e *Endpoint) do(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, method, e.root+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "gcpupdate "+googleapi.UserAgent)
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	resp, err := e.client.Do(req)
	if err != nil {
		return nil, dropped{err}
	}
	defer resp.Body.Close()
	resp.Body = http.MaxBytesReader(nil, resp.Body, maxResponse)
	if err := googleapi.CheckResponse(resp); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		return nil, dropped{fmt.Errorf("reading the response: %w", err)}
	}
	return data, nil
}

// dropped is a call that ended without a whole reply.
type dropped struct{ error }

func (d dropped) Unwrap() error { return d.error }
