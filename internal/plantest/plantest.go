// Package plantest runs the table tests of the resource packages.
package plantest

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/gcptest"
)

// Hurried are the options of a client that talks to gcptest.
var Hurried = gcpupdate.Options{Pause: 20 * time.Microsecond}

// A Case is one row of a table. Its documents are YAML without the outer braces, with "~/" for the start of a link.
type Case struct {
	Name string
	// Current is laid over the suite's state, as a merge patch.
	Current, Spec, Last string
	Prune, Replace      []string
	// Create builds a new resource.
	Create bool
	// Want holds each request as "call: {body}", without the name and the fingerprint or etag.
	Want []string
	// Errs holds each error as "kind path", and Warns the path of each warning.
	Errs, Warns []string
	// Ambiguous is the path that is in doubt if the state is decoded by encoding/json.
	// Without it, that state must give the same requests.
	Ambiguous string
}

// A Client is that of any resource.
type Client[P any] interface {
	Apply(context.Context, P) (gcpupdate.Result, error)
}

// A Suite says how to run the cases of one resource.
type Suite[R, S any, P gcpupdate.Plan] struct {
	// Name is the resource's path, and State its GET response.
	Name, State string
	Parse       func([]byte) (*S, error)
	Build       func(current *R, desired, last *S, c Case) (P, error)
	Create      func(name string, desired *S) (P, error)
	Dial        func(*testing.T, *gcptest.Server) Client[P]
}

// Must returns v, and panics on an error.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func document(members string) []byte {
	return []byte("{" + strings.NewReplacer("~/", "https://www.googleapis.com/compute/v1/projects/demo/", "\t", " ", "\n", "\n ").Replace(members) + "}")
}

// Doc decodes a document in the form of a [Case].
func Doc(members string) (doc map[string]any) {
	Must(0, yaml.Unmarshal(document(members), &doc))
	return Wire(doc)
}

// Wire returns the decoded JSON of v.
func Wire(v any) (doc map[string]any) {
	Must(0, json.Unmarshal(Must(json.Marshal(v)), &doc))
	return doc
}

func overlay(doc, patch map[string]any) map[string]any {
	for key, value := range patch {
		under, wasObject := doc[key].(map[string]any)
		if over, ok := value.(map[string]any); ok && wasObject {
			overlay(under, over)
		} else if doc[key] = value; value == nil {
			delete(doc, key)
		}
	}
	return doc
}

// JSON returns the suite's state with a merge patch laid over it.
func (s Suite[R, S, P]) JSON(patch string) []byte {
	return Must(json.Marshal(overlay(Doc(s.State), Doc(patch))))
}

// Current returns [Suite.JSON], decoded with its zeros.
func (s Suite[R, S, P]) Current(patch string) *R {
	state := new(R)
	return Must(state, fieldmask.Unmarshal(s.JSON(patch), state))
}

// Spec parses a document in the form of a [Case].
func (s Suite[R, S, P]) Spec(members string) *S { return Must(s.Parse(document(members))) }

// Serve returns a server that holds [Suite.JSON].
func (s Suite[R, S, P]) Serve(t *testing.T, patch string) *gcptest.Server {
	server := gcptest.NewServer()
	t.Cleanup(server.Close)
	return Must(server, server.Put(s.Name, string(s.JSON(patch))))
}

// Problems returns each error as "kind path".
func Problems(err error) (problems []string) {
	errs, ok := errors.AsType[gcpupdate.Errors](err)
	if err != nil && !ok {
		return []string{"no kind: " + err.Error()}
	}
	for _, e := range errs {
		problems = append(problems, strings.TrimSpace(fmt.Sprint(e.Kind, " ", e.Path)))
	}
	return problems
}

// Run checks each case on an exact and on a plain state. It then applies the plan to gcptest, and plans again.
func (s Suite[R, S, P]) Run(t *testing.T, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			p, err := s.build(c, s.JSON(c.Current), fieldmask.Unmarshal)
			if diff := cmp.Diff(c.Errs, Problems(err)); diff != "" {
				t.Fatalf("errors (-want +got):\n%s%v", diff, err)
			}
			if err != nil {
				return
			}
			checkRequests(t, c, p)
			var warned []string
			for _, w := range p.Warnings() {
				warned = append(warned, w.Path)
			}
			if diff := cmp.Diff(c.Warns, warned); diff != "" {
				t.Errorf("warnings (-want +got):\n%s%s", diff, p)
			}
			s.checkPlain(t, c)
			s.checkConverges(t, c)
		})
	}
}

func (s Suite[R, S, P]) build(c Case, state []byte, decode func([]byte, any) error) (P, error) {
	if c.Create {
		return s.Create(s.Name, s.Spec(c.Spec))
	}
	var last *S
	if c.Last != "" {
		last = s.Spec(c.Last)
	}
	current := new(R)
	Must(0, decode(state, current))
	return s.Build(current, s.Spec(c.Spec), last, c)
}

func checkRequests(t *testing.T, c Case, p gcpupdate.Plan) {
	t.Helper()
	for _, r := range p.Requests() {
		_, hasLock := reflect.TypeOf(r.Body).Elem().FieldByName("Fingerprint")
		if r.Call == gcpupdate.Patch && hasLock && Wire(r.Body)["fingerprint"] == nil {
			t.Error("the patch has no fingerprint")
		}
	}
	if diff := diffRequests(c.Want, p.Requests()); diff != "" || p.Empty() != (len(c.Want) == 0) {
		t.Errorf("requests (-want +got):\n%s%s", diff, p)
	}
}

func diffRequests(wanted []string, requests []gcpupdate.Request) string {
	var want, got []map[string]any
	for _, request := range wanted {
		want = append(want, Doc(request))
	}
	for _, r := range requests {
		body := Wire(r.Body)
		for _, key := range []string{"name", "fingerprint", "etag"} {
			delete(body, key)
		}
		got = append(got, map[string]any{string(r.Call): body})
	}
	return cmp.Diff(want, got)
}

func (s Suite[R, S, P]) checkPlain(t *testing.T, c Case) {
	t.Helper()
	switch p, err := s.build(c, s.JSON(c.Current), json.Unmarshal); {
	case c.Ambiguous != "":
		if got := Problems(err); len(got) == 0 || got[0] != "ambiguous "+c.Ambiguous {
			t.Errorf("on a plain state: got %v, want %s to be ambiguous", got, c.Ambiguous)
		}
	case err != nil:
		t.Errorf("on a plain state: %v", err)
	default:
		checkRequests(t, c, p)
	}
}

func (s Suite[R, S, P]) checkConverges(t *testing.T, c Case) {
	t.Helper()
	server := gcptest.NewServer()
	defer server.Close()
	if !c.Create {
		Must(0, server.Put(s.Name, string(s.JSON(c.Current))))
	}
	p := Must(s.build(c, server.Get(s.Name), fieldmask.Unmarshal))
	if _, err := s.Dial(t, server).Apply(t.Context(), p); err != nil {
		t.Fatalf("Apply: %v", err)
	}
	c.Create, c.Last = false, c.Spec
	if again, err := s.build(c, server.Get(s.Name), fieldmask.Unmarshal); err != nil || !again.Empty() {
		t.Errorf("planning again: %v %v", err, again)
	}
}

var update = flag.Bool("update", false, "rewrite the golden files")

// Golden compares text with a file in testdata.
func Golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		Must(0, errors.Join(os.MkdirAll("testdata", 0o755), os.WriteFile(path, []byte(got), 0o644)))
	}
	if diff := cmp.Diff(string(Must(os.ReadFile(path))), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", path, diff)
	}
}
