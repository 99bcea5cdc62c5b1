package codec

import (
	"encoding/binary"
	"math/bits"

	"github.com/go-json-experiment/json/jsontext"
)

// maxDecodeDepth leaves deeper documents to encoding/json, which has a limit of its own.
const maxDecodeDepth = 1000

// A scanner reads JSON in place. Each method reports whether the input was as
// it expects, and never says what was wrong: encoding/json does that.
type scanner struct {
	data     []byte
	at       int
	depth    int
	unquoted []byte // the last string that had to be rewritten
}

// peek skips white space, and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for i := s.at; i < len(s.data); i++ {
		if c := s.data[i]; c > ' ' || whiteSpace>>c&1 == 0 {
			s.at = i
			return c
		}
	}
	s.at = len(s.data)
	return 0
}

const whiteSpace uint64 = 1<<' ' | 1<<'\n' | 1<<'\r' | 1<<'\t'

// take reads c, if it is next after white space.
func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

// word reads w, if it starts right here.
func (s *scanner) word(w string) bool {
	end := s.at + len(w)
	if end > len(s.data) || string(s.data[s.at:end]) != w {
		return false
	}
	s.at = end
	return true
}

// each reads a list or an object, and calls item for what lies between its commas.
func (s *scanner) each(opener, closer byte, item func() bool) bool {
	if s.depth++; s.depth > maxDecodeDepth || !s.take(opener) {
		return false
	}
	for more := s.peek() != closer; more; more = s.take(',') {
		if !item() {
			return false
		}
	}
	s.depth--
	return s.take(closer)
}

// These test eight bytes at once. In a result, the lowest high bit that is set marks the first hit.
const (
	ones     = 0x0101010101010101
	highBits = 0x8080808080808080
)

func below(word, c uint64) uint64 { return (word - c*ones) &^ word }

func equal(word, c uint64) uint64 { return below(word^(c*ones), 1) }

// text reads a string. The result is valid until the next call.
func (s *scanner) text() ([]byte, bool) {
	if !s.take('"') {
		return nil, false
	}
	rest := s.data[s.at:]
	for tail := rest; len(tail) >= 8; tail = tail[8:] {
		word := binary.LittleEndian.Uint64(tail)
		if hits := (word | below(word, ' ') | equal(word, '"') | equal(word, '\\')) & highBits; hits != 0 {
			end := len(rest) - len(tail) + bits.TrailingZeros64(hits)/8
			if rest[end] != '"' {
				break
			}
			s.at += end + 1
			return rest[:end], true
		}
	}
	return s.unquote()
}

// unquote reads the rest of a string that has more than plain ASCII, or that ends the input.
func (s *scanner) unquote() ([]byte, bool) {
	for i := s.at; i < len(s.data); i++ {
		switch s.data[i] {
		case '\\':
			i++
		case '"':
			var err error
			s.unquoted, err = jsontext.AppendUnquote(s.unquoted[:0], s.data[s.at-1:i+1])
			s.at = i + 1
			return s.unquoted, err == nil
		}
	}
	return nil, false
}

// name reads a member's name and its colon.
func (s *scanner) name() ([]byte, bool) {
	name, ok := s.text()
	return name, ok && s.take(':')
}

// number reads a number that starts right here.
func (s *scanner) number() ([]byte, bool) {
	start := s.at
	s.sign('-')
	ok := s.sign('0') || s.digits()
	if ok && s.sign('.') {
		ok = s.digits()
	}
	if hasExponent := s.sign('e') || s.sign('E'); ok && hasExponent {
		_ = s.sign('+') || s.sign('-')
		ok = s.digits()
	}
	return s.data[start:s.at], ok
}

// sign reads c, if it stands right here.
func (s *scanner) sign(c byte) bool {
	if s.at == len(s.data) || s.data[s.at] != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) digits() bool {
	start := s.at
	for s.at < len(s.data) && s.data[s.at]-'0' <= 9 {
		s.at++
	}
	return s.at > start
}

// raw reads any value, and returns it as it was written.
func (s *scanner) raw() ([]byte, bool) {
	s.peek()
	start := s.at
	ok := s.skip()
	return s.data[start:s.at], ok
}

func (s *scanner) skip() (ok bool) {
	switch s.peek() {
	case '{':
		return s.each('{', '}', func() bool {
			_, ok := s.name()
			return ok && s.skip()
		})
	case '[':
		return s.each('[', ']', s.skip)
	case '"':
		_, ok = s.text()
	case 't', 'f', 'n':
		ok = s.word("true") || s.word("false") || s.word("null")
	default:
		_, ok = s.number()
	}
	return ok
}
