package gcpupdate

import (
	"bytes"
	"encoding/json"

	"github.com/gcpupdate/gcpupdate/internal/record"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A Record says what one owner has changed in one resource, and what was there
// before. With it, a Builder gives back whatever the owner's Spec no longer names.
//
// The zero value is the Record of a first apply. Later ones come from a Plan or a
// [Result]. A Record holds no secret, and a copy of it is as good as a deep one.
//
// +kubebuilder:validation:Type=string
type Record record.Record

// MarshalText returns one line of JSON, which every later release reads.
func (r Record) MarshalText() ([]byte, error) { return record.Record(r).Marshal() }

// UnmarshalText reads what [Record.MarshalText] wrote, up to 64 MiB. Empty text is the zero Record.
// Text that is damaged, or of a later version, is [ErrInvalid], and leaves r as it was.
func (r *Record) UnmarshalText(data []byte) error {
	read, err := record.Unmarshal(data)
	if err != nil {
		return Errors{{Kind: ErrInvalid, Detail: text.Safe(err.Error())}}
	}
	*r = Record(read)
	return nil
}

// MarshalJSON returns the text as a JSON string, for encoders that ask for no text, such as Kubernetes' unstructured converter.
func (r Record) MarshalJSON() ([]byte, error) {
	data, err := r.MarshalText()
	if err != nil {
		return nil, err
	}
	return json.Marshal(string(data))
}

// UnmarshalJSON reads a JSON string. Text that [Record.UnmarshalText] would refuse is kept as it is, and
// a plan with it is [ErrInvalid]. So one bad Record does not fail the list that it is in, such as an informer's.
func (r *Record) UnmarshalJSON(data []byte) error {
	var stored *string
	if err := json.Unmarshal(data, &stored); err != nil {
		return Errors{{Kind: ErrInvalid, Detail: "a Record in JSON must be a string"}}
	}
	if stored != nil {
		*r = Record(record.Keep([]byte(*stored)))
	}
	return nil
}

// Equal reports whether two Records have the same text. Use it in place of a comparison by reflection.
func (r Record) Equal(other Record) bool {
	a, errA := r.MarshalText()
	b, errB := other.MarshalText()
	return errA == nil && errB == nil && bytes.Equal(a, b)
}

// DeepCopy returns a copy, or nil for nil.
func (r *Record) DeepCopy() *Record {
	if r == nil {
		return nil
	}
	return new(*r)
}

// DeepCopyInto makes out a copy.
func (r *Record) DeepCopyInto(out *Record) { *out = *r }
