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
	const pool = "projects/p/locations/us-central1-a/clusters/c/nodePools/n"
	for _, test := range []struct{ api, collection, name, want string }{
		{"container", "nodePools", pool, pool},
		{"container", "nodePools", "https://container.googleapis.com/v1beta1/projects/p/zones/us-central1-a/clusters/c/nodePools/n", pool},
		{"container", "nodePools", "projects/p/locations/l/clusters/c", ""},
		{"container", "nodePools", pool + ":setSize/x", ""},
		{"container", "nodePools", pool + ":rollback", ""},
		{"container", "operations", "projects/p/zones/z/operations/o", "projects/p/locations/z/operations/o"},
		{"compute", "urlMaps", "projects/p/regions/r/urlMaps/m", "projects/p/regions/r/urlMaps/m"},
		{"compute", "urlMaps", "projects/p/zones/z/urlMaps/m", ""},
		{"compute", "urlMaps", "global/urlMaps/m", ""},
		{"compute", "urlMaps", "projects/p/global/urlMaps/..", ""},
	} {
		if got, err := Parse(test.api, test.collection, test.name); (err != nil) != (test.want == "") || err == nil && got.String() != test.want {
			t.Errorf("%q: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func FuzzLink(f *testing.F) {
	f.Add("https://www.googleapis.com/compute/v1/projects/demo/global/urlMaps/web")
	f.Add("projects/p/zones/z/clusters/c/nodePools/n")
	f.Fuzz(func(t *testing.T, s string) {
		base := Base{Project: "demo"}
		if full, err := base.Full(s); err == nil && base.Relative(full) != base.Relative(s) {
			t.Errorf("%q is written as %q, which would be a change for ever", s, full)
		}
		for api, collection := range map[string]string{"compute": "urlMaps", "container": "nodePools"} {
			name, err := Parse(api, collection, s)
			if err != nil {
				continue
			}
			want := "/" + name.String()
			if u, err := url.Parse("http://host" + want); err != nil || u.Host != "host" || u.RequestURI() != want || path.Clean(want) != want {
				t.Errorf("%q does not stay a path: %v, %v", s, u, err)
			}
		}
	})
}
