package invariants

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gcpupdate/gcpupdate"
)

// unknown names a member that Google's structs lack. The reference sees it as one more field that no Spec mentions.
const unknown = "newerThanTheClient"

// sprinkle puts unknown members into some of the blocks and items of a state.
func (x *trial[R, S, P]) sprinkle(state object) {
	count := 0
	eachObject("", state, func(path string, doc object) {
		// The fake refuses any member beside a swap that is off.
		isClosed := slices.Contains(stringMaps, lastName(path)) || isDuration(doc) || lastName(path) == "swapConfig"
		if count++; !isClosed && oneIn(x.T, 2) {
			doc[unknown] = pick(x.T, []any{fmt.Sprint("value ", count), 1.5, []any{object{"a": true}}})
		}
	})
}

// checkBytes compares the plan for a struct with that for its bytes, and returns the second.
func (x *trial[R, S, P]) checkBytes(p P, b builder[R, S, P], spec *S) P {
	state := x.server.Get(x.name)
	q, err := b.BuildJSON(state, spec)
	if err != nil {
		x.Fatalf("BuildJSON: %v", err)
	}
	want := x.bodies(p)
	marshalled := []object{}
	for _, r := range p.Requests() {
		marshalled = append(marshalled, parse(encode(r.Body)))
	}
	if diff := cmp.Diff(want, marshalled); diff != "" {
		x.Fatalf("-Bodies +json.Marshal:\n%s", diff)
	}
	if diff := cmp.Diff(want, x.bodies(q)); diff != "" && !bytes.Contains(state, []byte(unknown)) {
		x.Fatalf("-Build +BuildJSON:\n%s", diff)
	}
	return q
}

// checkSent compares Plan.Bodies with what a Client has put on the wire, since the requests before the given count.
func (x *trial[R, S, P]) checkSent(p P, since int) {
	sent := []object{}
	for _, r := range x.server.Requests()[since:] {
		if json.Valid(r.Body) {
			sent = append(sent, parse(r.Body))
		}
	}
	// A Client renews the lock between requests, and leaves out a resize to the size that the pool has.
	isLock := func(name string, _ any) bool { return name == "etag" || name == "fingerprint" }
	isResize := func(body object) bool { return body["nodeCount"] != nil }
	if diff := cmp.Diff(x.bodies(p), sent, cmpopts.IgnoreMapEntries(isLock), cmpopts.IgnoreSliceElements(isResize)); diff != "" {
		x.Fatalf("-Bodies +sent:\n%s", diff)
	}
}

func (x *trial[R, S, P]) bodies(p gcpupdate.Plan) []object {
	docs := []object{}
	bodies, err := p.Bodies()
	if err != nil {
		x.Fatalf("Bodies: %v", err)
	}
	for _, body := range bodies {
		docs = append(docs, parse(body))
	}
	return docs
}
