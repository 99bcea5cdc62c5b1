package fieldmask

import "github.com/gcpupdate/gcpupdate/internal/codec"

// Unmarshal is a faster [encoding/json.Unmarshal] that keeps zeros. It resets v,
// decodes data into it, and lists each zero that data holds in the
// ForceSendFields of its struct, so that encoding v sends it again. A null
// counts as absent.
//
// Each such list also holds a mark, which Google's client ignores. It tells the
// builders that a field which is not listed was really absent. So append to the
// list: a struct whose list was replaced counts as one that has lost its zeros.
func Unmarshal(data []byte, v any) error { return codec.Unmarshal(data, v) }

// Marshal is a faster [encoding/json.Marshal] for Google's structs. It returns
// the same bytes, with the forced zeros and the nulls, or the same error.
func Marshal(v any) ([]byte, error) { return codec.Marshal(v, nil) }
