// Package record holds a gcpupdate.Record and its text, which users store. It knows no resource:
// each claim is two Specs, and package ledger says what they mean.
package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	version = 1
	maxSize = 64 << 20
)

// A Record is the inside of a gcpupdate.Record. Copies share its contents, which never change.
type Record struct{ contents *Contents }

// Contents are what a Record says.
type Contents struct {
	// Resource is the path of the resource.
	Resource string `json:"resource"`
	// ID tells it from a later one of the same name. It is 0 if it has none, or had none yet.
	ID uint64 `json:"id,omitzero,string"`
	// Claims are the owner's, the latest first.
	Claims []Claim `json:"claims,omitempty"`
	// Undo is set if the Record takes back a plan. Claims are then the owner's from before that plan.
	Undo *Undo `json:"undo,omitzero"`
	// Unreadable is set, and nothing else is, if [Keep] could not read its text.
	Unreadable error `json:"-"`

	text    []byte // if it is unreadable
	once    sync.Once
	decoded any
}

// A Claim is the JSON of the two Specs of a ledger.Claim.
type Claim struct {
	Applied jsontext.Value `json:"applied,omitzero"`
	Before  jsontext.Value `json:"before,omitzero"`
}

// An Undo takes back one plan, or the plans of one call.
type Undo struct {
	Claims []Claim `json:"claims,omitempty"`
	// Unseen leads from a field that no GET shows to its values.
	Unseen map[string]Claim `json:"unseen,omitempty"`
	// Unsafe says that the state before could not be brought about without the Builder's consent.
	Unsafe bool `json:"unsafe,omitzero"`
	// Created is the Spec of a resource that the plan created, and Deleted that of one which it deleted.
	Created jsontext.Value `json:"created,omitzero"`
	Deleted jsontext.Value `json:"deleted,omitzero"`
}

// New returns the Record of some contents.
func New(c *Contents) *Record { return &Record{c} }

// Contents returns nil for a Record that is nil, or that no plan has written.
func (r *Record) Contents() *Contents {
	if r == nil {
		return nil
	}
	return r.contents
}

// Decoded returns what decode made of the contents when it was first asked.
func (c *Contents) Decoded(decode func() any) any {
	c.once.Do(func() { c.decoded = decode() })
	return c.decoded
}

type document struct {
	Version   int `json:"version"`
	*Contents `json:",inline"`
	Checksum  string `json:"checksum,omitempty"`
}

// Marshal returns the text, which is one line of JSON.
func (r Record) Marshal() ([]byte, error) {
	if c := r.contents; c != nil && c.text != nil {
		return bytes.Clone(c.text), nil
	}
	doc := document{Version: version, Contents: r.contents}
	var err error
	if doc.Checksum, err = checksum(doc); err != nil {
		return nil, err
	}
	return jsonv2.Marshal(doc, jsonv2.Deterministic(true))
}

// checksum is the same however a store has spaced, escaped or ordered the JSON.
func checksum(doc document) (string, error) {
	doc.Checksum = ""
	data, err := jsonv2.Marshal(doc)
	if err == nil {
		err = (*jsontext.Value)(&data).Canonicalize(jsontext.CanonicalizeRawInts(false))
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8]), err
}

// Keep is [Unmarshal] for a caller that must not fail: text that cannot be read stays in the Record.
func Keep(text []byte) Record {
	read, err := Unmarshal(text)
	if err != nil {
		return Record{&Contents{Unreadable: err, text: text}}
	}
	return read
}

// Unmarshal reads what Marshal wrote. No text at all is a Record that no plan has written.
func Unmarshal(text []byte) (Record, error) {
	if len(text) > maxSize {
		return Record{}, fmt.Errorf("the Record is larger than %d MiB", maxSize>>20)
	}
	if text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF"))); len(text) == 0 {
		return Record{}, nil
	}
	var head struct {
		Version int `json:"version"`
	}
	if err := jsonv2.Unmarshal(text, &head); err != nil {
		return Record{}, fmt.Errorf("the Record is damaged: %w", err)
	}
	switch {
	case head.Version > version:
		return Record{}, fmt.Errorf("the Record has version %d, and this release reads up to version %d: upgrade gcpupdate", head.Version, version)
	case head.Version < 1:
		return Record{}, errors.New("this is no Record, or a damaged one: it has no version")
	}
	var doc document
	if err := jsonv2.Unmarshal(text, &doc, jsonv2.RejectUnknownMembers(true)); err != nil {
		return Record{}, fmt.Errorf("the Record is damaged: %w", err)
	}
	if sum, err := checksum(doc); err != nil || sum != doc.Checksum {
		return Record{}, errors.New("the Record is damaged: it does not match its checksum")
	}
	return Record{doc.Contents}, nil
}
