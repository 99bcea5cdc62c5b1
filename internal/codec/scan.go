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
	for ; uint(s.at) < uint(len(s.data)); s.at++ {
		if c := s.data[s.at]; c > ' ' || whiteSpace>>c&1 == 0 {
			return c
		}
	}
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

// A state says what is next in a list or an object.
type state uint8

const (
	failed state = iota
	atItem
	ended
)

// open reads the start of a list or an object, and its end if it is empty.
func (s *scanner) open(opener, closer byte) state {
	switch {
	case s.depth == maxDecodeDepth || !s.take(opener):
		return failed
	case s.take(closer):
		return ended
	}
	s.depth++
	return atItem
}

// next reads what follows an item.
func (s *scanner) next(closer byte) state {
	switch s.peek() {
	case ',':
		s.at++
		return atItem
	case closer:
		s.at++
		s.depth--
		return ended
	}
	return failed
}

// each reads a list or an object, and calls item for what lies between its commas.
func (s *scanner) each(opener, closer byte, item func() bool) bool {
	at := s.open(opener, closer)
	for at == atItem && item() {
		at = s.next(closer)
	}
	return at == ended
}

// These test eight bytes at once. Up to the first byte that is a hit or is not ASCII, a byte's high bit says whether it is one.
const (
	ones     = 0x0101010101010101
	highBits = 0x8080808080808080
)

func below(word, c uint64) uint64 { return word - c*ones }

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
	s.char('-')
	ok := s.char('0') || s.digits()
	if ok && s.char('.') {
		ok = s.digits()
	}
	if hasExponent := s.char('e') || s.char('E'); ok && hasExponent {
		_ = s.char('+') || s.char('-')
		ok = s.digits()
	}
	return s.data[start:s.at], ok
}

// smallInteger reads a number that starts right here, if it is only a few digits.
func (s *scanner) smallInteger() (n int64, ok bool) {
	rest := s.data[s.at:min(s.at+10, len(s.data))]
	for i, c := range rest {
		if c-'0' <= 9 {
			n = 10*n + int64(c-'0')
			continue
		}
		hasLeadingZero := i > 1 && rest[0] == '0'
		if i == 0 || hasLeadingZero || c == '.' || c == 'e' || c == 'E' {
			break
		}
		s.at += i
		return n, true
	}
	return 0, false
}

// char reads c, if it stands right here.
func (s *scanner) char(c byte) bool {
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
