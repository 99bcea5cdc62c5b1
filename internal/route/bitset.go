package route

import (
	"iter"
	"math/bits"
	"slices"
)

// A bitset is a set of small numbers.
type bitset []uint64

// bitsetOf returns the numbers from first to before end.
func bitsetOf(size, first, end int) bitset {
	s := make(bitset, (size+63)/64)
	for i := first; i < end; i++ {
		if i%64 == 0 && i+64 <= end {
			s[i/64], i = ^uint64(0), i+63
		} else {
			s.add(i)
		}
	}
	return s
}

func (s bitset) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s bitset) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

func (s bitset) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s bitset) ascending() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

func (s bitset) descending() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range slices.Backward(s) {
			for ; word != 0; word &^= 1 << (bits.Len64(word) - 1) {
				if !yield(64*i + bits.Len64(word) - 1) {
					return
				}
			}
		}
	}
}
