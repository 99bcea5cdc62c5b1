package specdoc_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

func TestCommentsAndWhatLooksLikeThem(t *testing.T) {
	for file, want := range map[string]string{
		"{\"locations\": [\n\"a\", // first\n\"b\", /* last */\n],}": `{"locations":["a","b"]}`,
		`{"version": "a // b /* c */",} // end`:                      `{"version":"a // b /* c */"}`,
		"{ // it's \"[\r\"version\": \"\\/\"\n}":                     `{"version":"/"}`,
		`{version: /a/.*/\d*/b}`:                                     `{"version":"/a/.*/\\d*/b"}`,
		`{version: b}`:                                               `{"version":"b"}`,
		`{"version": b} # so // it is`:                               `{"version":"b"}`,
		`{locations: [/*, /a/*/b/*, /a/**, /*.png, https://a/b/*]}`:  `{"locations":["/*","/a/*/b/*","/a/**","/*.png","https://a/b/*"]}`,
		`{version: see https://a.example, locations: ['// b']}`:      `{"locations":["// b"],"version":"see https://a.example"}`,
		"version: a // b\nlocations:\n- //pool/ns/a":                 `{"locations":["//pool/ns/a"],"version":"a // b"}`,
	} {
		spec, err := nodepool.ParseSpec([]byte(file))
		if err != nil {
			t.Errorf("%q: %v", file, err)
		} else if diff := cmp.Diff(want, string(plantest.Must(json.Marshal(spec)))); diff != "" {
			t.Errorf("%q (-want +got):\n%s", file, diff)
		}
	}
}

// Each comment goes into each gap of documents that are more or less JSON.
func TestACommentIsNeverData(t *testing.T) {
	comments := []string{
		"// note\n", "//note\n", "//\n", "// note: a, b\n", "//\"note\",\n", "// https://note\n", "//https://note\n", "///note\n",
		"/* note */", "/*note*/", "/**/", "/***/", "/** note */", "/*\nnote\n*/", "/*note: a,*/", "/*, note */", "/*\"note\",*/", "/*.note*/", "/* note", "/*note",
	}
	for _, file := range []string{
		`~{~"locations"~:~[~"a"~,~"b"~,~]~,~"config": {"labels": {~"c"~:~1~,~"d":~null~,~}}~}~`,
		`~{~locations~:~ [~a~,~"b"~,~'c'~,~]~,~config: {labels: {~c~: ~1~,~"d":~null~,~}}~}~`,
		`~{"locations": [~"a"~,~/b~], "version":~true~} # YAML`,
		`~locations: [~"a"~,~b~,~]`,
		`"version": ~a~`,
		"config:\n  labels:\n    ~a: b",
	} {
		parts := strings.Split(file, "~")
		want := plantest.Must(nodepool.ParseSpec([]byte(strings.Join(parts, ""))))
		for gap := 1; gap < len(parts); gap++ {
			for _, comment := range comments {
				for _, space := range []string{"", " "} {
					commented := strings.Join(parts[:gap], "") + space + comment + strings.Join(parts[gap:], "")
					got, err := nodepool.ParseSpec([]byte(commented))
					if err == nil && !cmp.Equal(want, got) {
						t.Errorf("%q reads as %s", commented, plantest.Must(json.Marshal(got)))
					}
				}
			}
		}
	}
}

func TestBrokenJSONNamesCauseAndLine(t *testing.T) {
	for file, says := range map[string][]string{
		"{\"locations\": [\n\"a\", // first\nsecret]}":  {"line 2 has a // or /* comment", "line 3, column 1: invalid literal"},
		"{ // ours\n\"version\": \"a\"\n\"etag\": 1}":   {"line 3, column 1: invalid character after object value"},
		"{/* ours */ \"version\": \"secret\\q\"}":       {"line 1, column 24: invalid literal"},
		"{\"version\": \"a\"}\n/* secret":               {"line 2, column 1: parsing comment"},
		"locations: [a,\n  b /* secret */]":             {"line 2 has a // or /* comment", "start a comment with #"},
		"// deep\n" + strings.Repeat(`["]",`, 300_000):  {"nests too deep"},
		"// deep\n" + strings.Repeat(`[/*]*/`, 900_000): {"nests too deep"},
	} {
		_, err := nodepool.ParseSpec([]byte(file))
		for _, part := range says {
			if !errors.Is(err, gcpupdate.ErrInvalid) || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "secret") {
				t.Errorf("%.60q: got %v, want it to say %q and quote nothing", file, err, part)
			}
		}
	}
}
