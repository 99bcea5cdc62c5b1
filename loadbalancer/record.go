package loadbalancer

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A Record says which resources one owner has created, and what it has changed in each.
// One from an Undo method or field says instead how to take a release back.
//
// The zero value is the Record of a first apply. Later ones come from a [Plan] or a
// [Result]. A Record holds no secret and never changes, so a copy is as good as a deep one.
type Record struct {
	held map[string]holding
	// undo is nil unless the Record takes back a release.
	undo map[string]reversal
	// running are the operations that a call did not see to their end, and the resources whose write got no reply.
	running []string
}

// A holding is the owner's part in one resource.
type holding struct {
	// ID tells the resource from a later one of the same name.
	ID      string `json:"id,omitzero"`
	Created bool   `json:"created,omitzero"`
	// Creating takes back a create that nothing has confirmed. It stands in for the ID.
	Creating *gcpupdate.Record `json:"creating,omitzero"`
	Record   *gcpupdate.Record `json:"record,omitzero"`
}

// A reversal is what a release did to one resource.
type reversal struct {
	// ID is that of the resource as the release left it, if that is known.
	ID     string     `json:"id,omitzero"`
	Writes []undoable `json:"writes"`
	// Held is the owner's part before the release.
	Held *holding `json:"held,omitzero"`
}

type undoable struct {
	Action Action            `json:"action"`
	Undo   *gcpupdate.Record `json:"undo"`
}

func (r *Record) undoes() bool { return r != nil && r.undo != nil }

func (r *Record) holdings() map[string]holding { return orEmpty(r).held }

const (
	recordKind    = "loadBalancer"
	recordVersion = 1
	maxRecordSize = 256 << 20
)

type recordDocument struct {
	Kind      string              `json:"kind"`
	Version   int                 `json:"version"`
	Resources map[string]holding  `json:"resources,omitempty"`
	Undo      map[string]reversal `json:"undo,omitzero"`
	Running   []string            `json:"running,omitempty"`
	Checksum  string              `json:"checksum,omitzero"`
}

// sum is the same however a store has spaced, escaped or ordered the JSON.
func (doc recordDocument) sum() (string, error) {
	doc.Checksum = ""
	data, err := jsonv2.Marshal(doc, jsonv2.Deterministic(true), nested)
	if err == nil {
		err = (*jsontext.Value)(&data).Canonicalize(jsontext.CanonicalizeRawInts(false))
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8]), err
}

// nested keeps the Record of a resource as the JSON that it is, rather than in a string.
var nested = jsonv2.JoinOptions(
	jsonv2.WithMarshalers(jsonv2.MarshalFunc(gcpupdate.Record.MarshalText)),
	jsonv2.WithUnmarshalers(jsonv2.UnmarshalFunc(func(data []byte, r *gcpupdate.Record) error { return r.UnmarshalText(data) })),
)

// MarshalText returns one line of JSON, which every later release reads.
func (r Record) MarshalText() (_ []byte, err error) {
	doc := recordDocument{Kind: recordKind, Version: recordVersion, Resources: r.held, Undo: r.undo, Running: r.running}
	if doc.Checksum, err = doc.sum(); err != nil {
		return nil, err
	}
	return jsonv2.Marshal(doc, jsonv2.Deterministic(true), nested)
}

// UnmarshalText reads what [Record.MarshalText] wrote, up to 256 MiB. Empty text is the zero Record.
// Text that is damaged, or of a later version, is [gcpupdate.ErrInvalid], and leaves r as it was.
func (r *Record) UnmarshalText(data []byte) error {
	doc, problem := readRecord(bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF"))))
	if problem != "" {
		return gcpupdate.Errors{{Kind: gcpupdate.ErrInvalid, Detail: text.Safe(problem)}}
	}
	*r = Record{doc.Resources, doc.Undo, doc.Running}
	return nil
}

func readRecord(data []byte) (doc recordDocument, problem string) {
	if len(data) == 0 {
		return doc, ""
	}
	if len(data) > maxRecordSize {
		return doc, fmt.Sprintf("the Record is larger than %d MiB", maxRecordSize>>20)
	}
	var head struct {
		Kind    string
		Version int
	}
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return doc, "the Record is damaged: " + err.Error()
	case head.Kind != recordKind:
		return doc, "this is not the Record of a load balancer, or it is damaged"
	case head.Version > recordVersion:
		return doc, fmt.Sprintf("the Record has version %d, and this release reads up to version %d: upgrade gcpupdate", head.Version, recordVersion)
	}
	if err := jsonv2.Unmarshal(data, &doc, jsonv2.RejectUnknownMembers(true), nested); err != nil {
		return doc, "the Record is damaged: " + err.Error()
	}
	if sum, err := doc.sum(); err != nil || sum != doc.Checksum {
		return doc, "the Record is damaged: it does not match its checksum"
	}
	return doc, ""
}
