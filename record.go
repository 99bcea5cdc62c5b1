package gcpupdate

import (
	"github.com/gcpupdate/gcpupdate/internal/record"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A Record says what one owner has changed in one resource, and what was there
// before. With it, a Builder gives back whatever the owner's Spec no longer names.
//
// The zero value is the Record of a first apply. Later ones come from a Plan or a
// [Result]. A Record holds no secret, and a copy of it is as good as a deep one.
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
