package link

import (
	"net/url"
	"path"
	"testing"
)

func TestForms(t *testing.T) {
	const full = computeRoot + "projects/demo/global/backendServices/web"
	base := Base{Project: "demo"}
	for link, want := range map[string]string{
		full: full, "global/backendServices/web": full, "/projects/demo/global/backendServices/web": full,
		"compute/v1/projects/demo/global/backendServices/web":                                  full,
		"https://compute.googleapis.com/compute/beta/projects/demo/global/backendServices/web": full,
		"//compute.googleapis.com/projects/demo/global/backendServices/web":                    full,
		"projects/demo2/regions/r/backendBuckets/web":                                          computeRoot + "projects/demo2/regions/r/backendBuckets/web",
		"projects/example.com:app/zones/z/instanceGroups/a":                                    computeRoot + "projects/example.com:app/zones/z/instanceGroups/a",
		"web": "", "backendServices/web": "", "global/backendServices/": "", "global/backendServices/a b": "", "projects//global/backendServices/web": "",
	} {
		got, err := base.Full(link)
		if got != want || (err != nil) != (want == "") || err == nil && base.Relative(link) != base.Relative(want) {
			t.Errorf("%q: got %q, %v; want %q", link, got, err, want)
		}
	}
}

func TestParse(t *testing.T) {
	for name, want := range map[string]Name{
		"projects/p/global/urlMaps/m":                  {Base: Base{Project: "p"}, Scope: "global", Collection: "urlMaps", ID: "m"},
		computeRoot + "projects/p/regions/r/urlMaps/m": {Base: Base{Project: "p"}, Scope: "regions/r", Collection: "urlMaps", ID: "m"},
		"projects/a.b:c/zones/z/instanceGroups/g":      {Base: Base{Project: "a.b:c"}, Scope: "zones/z", Collection: "instanceGroups", ID: "g"},

		"global/urlMaps/m": {}, "projects/p/global/urlMaps/..": {}, "projects/p/global/urlMaps/m:x": {}, "projects/p/global/urlMaps/m/x": {},
		"projects/p/regions/r/urlMaps": {}, "projects/p/regions/r/urlMaps/m/x": {}, "projects/p/locations/l/urlMaps/m": {},
	} {
		if got, ok := Parse(name); got != want || ok != (want != Name{}) {
			t.Errorf("%q: got %+v, %v; want %+v", name, got, ok, want)
		}
	}
}

func FuzzLink(f *testing.F) {
	f.Add("https://www.googleapis.com/compute/v1/projects/demo/global/urlMaps/web")
	f.Add("projects/p/zones/z/instanceGroups/g")
	f.Fuzz(func(t *testing.T, s string) {
		base := Base{Project: "demo"}
		if full, err := base.Full(s); err == nil && base.Relative(full) != base.Relative(s) {
			t.Errorf("%q is written as %q, which would be a change for ever", s, full)
		}
		name, ok := Parse(s)
		if !ok {
			return
		}
		want := "/" + name.String()
		if u, err := url.Parse("http://host" + want); err != nil || u.Host != "host" || u.RequestURI() != want || path.Clean(want) != want {
			t.Errorf("%q does not stay a path: %v, %v", s, u, err)
		}
	})
}
