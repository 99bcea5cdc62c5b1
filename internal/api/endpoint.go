package api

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

// A Home says where an API is: at https://Host.googleapis.com/BasePrefix. As in
// Google's generated clients, option.WithEndpoint replaces all but the Prefix.
type Home struct{ Host, Base, Prefix string }

// An Endpoint is one API, with the credentials for it.
type Endpoint struct {
	driver Driver
	client *http.Client
	// root is the URL that the path of a resource is appended to.
	root string
}

// Endpoints are those of one client.
type Endpoints map[Driver]*Endpoint

// Dial prepares the endpoint of a client's own API, and those of the others that
// it reads. If the options name an endpoint, the others lie below it.
func Dial(ctx context.Context, opts []option.ClientOption, own Driver, others ...Driver) (Endpoints, error) {
	endpoints := Endpoints{}
	for _, driver := range append([]Driver{own}, others...) {
		home := driver.Home()
		if driver != own {
			home.Base, home.Prefix = "", home.Base+home.Prefix
		}
		// The credentials keep the context, to renew their tokens long after this call.
		client, base, err := htransport.NewClient(context.WithoutCancel(ctx), append(home.defaults(), opts...)...)
		if err != nil {
			return nil, err
		}
		// The transport would add the credentials to a redirected request too, whatever its host.
		guarded := *client
		guarded.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		endpoints[driver] = &Endpoint{driver, &guarded, strings.TrimSuffix(base, "/") + "/" + home.Prefix}
	}
	return endpoints, nil
}

// defaults returns what Google's generated clients pass. A ClientOption cannot be
// read, so only these let the caller's universe domain or client certificate choose the host.
func (h Home) defaults() []option.ClientOption {
	return []option.ClientOption{
		internaloption.WithDefaultScopes("https://www.googleapis.com/auth/cloud-platform"),
		internaloption.WithDefaultEndpointTemplate("https://" + h.Host + ".UNIVERSE_DOMAIN/" + h.Base),
		internaloption.WithDefaultMTLSEndpoint("https://" + h.Host + ".mtls.googleapis.com/" + h.Base),
	}
}

// A Request is one HTTP call. Its path must come from a checked name.
type Request struct {
	Verb, Path string
	Body       []byte
	// Scrub takes the body's secrets out of an error. It is nil if there are none.
	Scrub Scrubber
}

// Do makes one call, and returns the JSON object that answers it. [FaultOf] gives the meaning of its error.
func (e *Endpoint) Do(ctx context.Context, r Request) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, r.Verb, e.root+r.Path, bytes.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "gcpupdate "+googleapi.UserAgent)
	if r.Body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	resp, err := e.client.Do(req)
	if err != nil {
		return nil, WithFault(transportFault(err), err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxResponse))
	switch refusal := googleapi.CheckResponseWithBody(resp, data); {
	case refusal != nil:
		return nil, e.refused(refusal, r.Scrub)
	case err != nil:
		return nil, WithFault(transportFault(err), fmt.Errorf("reading the response: %w", err))
	case !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		return nil, WithFault(Unsure, fmt.Errorf("%w: it has the type %q", ErrForeign, resp.Header.Get("Content-Type")))
	}
	return data, nil
}
