package codec

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// appendString quotes s as encoding/json does, which also escapes what HTML and JavaScript would misread.
func appendString(out []byte, s string) []byte {
	start := len(out)
	out = append(append(out, '"'), s...)
	if isPlain(out[start+1:]) {
		return append(out, '"')
	}
	if quoted, err := jsontext.AppendQuote(out[:start], s); err == nil && !strings.ContainsAny(s, "<>&\u2028\u2029") {
		return quoted
	}
	quoted, _ := json.Marshal(s) // Any string can be encoded.
	return append(out[:start], quoted...)
}

// isPlain reports whether b is ASCII that needs no escape.
func isPlain(b []byte) bool {
	if len(b) < 8 {
		word := uint64('a' * ones)
		for _, c := range b {
			word = word<<8 | uint64(c)
		}
		return needsEscape(word) == 0
	}
	hits := needsEscape(binary.LittleEndian.Uint64(b[len(b)-8:]))
	for ; len(b) > 8; b = b[8:] {
		hits |= needsEscape(binary.LittleEndian.Uint64(b))
	}
	return hits == 0
}

func needsEscape(word uint64) uint64 {
	// Only one bit tells " from &, and one < from >.
	return (word | below(word, ' ') | equal(word|4*ones, '&') | equal(word|2*ones, '>') | equal(word, '\\')) & highBits
}

// appendFloat writes x if encoding/json would write it without an exponent.
func appendFloat(out []byte, x float64) (_ []byte, ok bool) {
	switch size := math.Abs(x); {
	case size < 1e15 && x == math.Trunc(x) && !math.Signbit(x):
		return strconv.AppendInt(out, int64(x), 10), true
	case size >= 1e-6 && size < 1e21:
		return strconv.AppendFloat(out, x, 'f', -1, 64), true
	}
	return out, false
}
