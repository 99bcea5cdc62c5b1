package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate/internal/codec"
)

// ID returns a digest of the name, the lock, the requests as they are shown and the identity of what they delete,
// or "" for a plan that no Build returned.
func (p *Plan) ID() string {
	if !p.Built() {
		return ""
	}
	digest := sha256.New()
	fmt.Fprintf(digest, "%q %q\n", p.Name, p.Lock)
	if p.Deletes != nil {
		fmt.Fprintf(digest, "%q\n", p.Deletes.Identity)
	}
	if p.Unknown != nil {
		fmt.Fprintf(digest, "unknown %q\n", p.Unknown)
	}
	for i := range p.Steps {
		r := p.Shown(i)
		// A body that cannot be encoded is never sent. The order of its members depends on which are forced.
		body, _ := codec.Marshal(r.Body, nil)
		body, _ = jsontext.AppendFormat(nil, body, jsontext.ReorderRawObjects(true))
		fmt.Fprintf(digest, "%s %s\n", r.Call, body)
	}
	return hex.EncodeToString(digest.Sum(nil)[:16])
}
