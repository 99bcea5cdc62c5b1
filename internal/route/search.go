package route

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode"
)

type outcome int

const (
	foundText outcome = iota
	noSuchText
	undecided
)

// searchBudget bounds the steps of one search, since two expressions can have exponentially many states.
const searchBudget = 100_000

// A program is a pattern as an automaton.
type program struct {
	*syntax.Prog
	// seesWords says that it has a \b or a \B.
	seesWords bool
}

func (p *pattern) automaton() automaton {
	p.programOnce.Do(func() {
		tree, _ := syntax.Parse(p.expr(), syntax.Perl)      // It has been parsed before,
		p.program.Prog, _ = syntax.Compile(tree.Simplify()) // and then this cannot fail.
		p.program.seesWords = slices.ContainsFunc(p.program.Inst, func(inst syntax.Inst) bool {
			return inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&(syntax.EmptyWordBoundary|syntax.EmptyNoWordBoundary) != 0
		})
	})
	return automaton{program: p.program, seenAt: make([]int32, len(p.program.Inst))}
}

// An automaton runs a program on all its threads at once. A thread is the index of an instruction.
type automaton struct {
	program
	// seenAt holds the round in which each instruction was last reached.
	seenAt []int32
	round  int32
	steps  int
}

// noRune stands before the first rune of a text, and after the last.
const noRune = -1

// follow visits the instructions that the threads reach without reading a rune.
func (a *automaton) follow(threads []uint32, holds syntax.EmptyOp, visit func(*syntax.Inst)) {
	a.round++
	for todo := slices.Clone(threads); len(todo) > 0; a.steps++ {
		pc := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; a.seenAt[pc] == a.round {
			continue
		}
		a.seenAt[pc] = a.round
		switch inst := &a.Inst[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^holds == 0 {
				todo = append(todo, inst.Out)
			}
		default:
			visit(inst)
		}
	}
}

func (a *automaton) accepts(threads []uint32, last rune) (accepts bool) {
	a.follow(threads, syntax.EmptyOpContext(last, noRune), func(inst *syntax.Inst) { accepts = accepts || inst.Op == syntax.InstMatch })
	return accepts
}

func (a *automaton) read(threads []uint32, last, r rune) (next []uint32) {
	a.follow(threads, syntax.EmptyOpContext(last, r), func(inst *syntax.Inst) {
		if inst.MatchRune(r) {
			next = append(next, inst.Out)
		}
	})
	slices.Sort(next)
	return slices.Compact(next)
}

// appendBounds adds each rune at which the threads start to behave otherwise than for the one before.
func (a *automaton) appendBounds(bounds []rune, threads []uint32) []rune {
	if a.seesWords {
		bounds = append(bounds, '0', '9'+1, 'A', 'Z'+1, '_', '_'+1, 'a', 'z'+1)
	}
	a.follow(threads, ^syntax.EmptyOp(0), func(inst *syntax.Inst) {
		a.steps += len(inst.Rune)
		if len(inst.Rune) != 1 {
			for i, r := range inst.Rune { // ranges, first to last
				bounds = append(bounds, r+rune(i%2))
			}
			return
		}
		runes := inst.Rune
		if syntax.Flags(inst.Arg)&syntax.FoldCase != 0 {
			runes = cases(runes[0])
		}
		for _, r := range runes {
			bounds = append(bounds, r, r+1)
		}
	})
	return bounds
}

// representatives returns a rune from each range between the bounds, the most readable first.
// No path and no value holds a line feed.
func representatives(bounds []rune) (runes []rune) {
	bounds = append(bounds, 0, '\n', '\n'+1, unicode.MaxRune+1)
	slices.Sort(bounds)
	bounds = slices.Compact(bounds)
	for i, first := range bounds[:len(bounds)-1] {
		if first != '\n' {
			runes = append(runes, max(first, min('a', bounds[i+1]-1)))
		}
	}
	slices.SortStableFunc(runes, func(a, b rune) int { return int(max(a-'a', 'a'-a) - max(b-'a', 'a'-b)) })
	return runes
}

// A state is where two automata stand after a text.
type state struct {
	a, b     []uint32
	last     rune
	previous *state
}

func (s *state) key() string {
	key := []byte{0}
	if syntax.IsWordChar(s.last) {
		key[0] = 1
	}
	for _, pc := range slices.Concat([]uint32{uint32(len(s.a))}, s.a, s.b) {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	return string(key)
}

func (s *state) text() string {
	var runes []rune
	for ; s.previous != nil; s = s.previous {
		runes = append(runes, s.last)
	}
	slices.Reverse(runes)
	return string(runes)
}

// findText looks for a shortest text of p that other has too, or else that other lacks.
func findText(p, other *pattern, shared bool) (string, outcome) {
	a, b := p.automaton(), other.automaton()
	queue, seen := []*state{{a: []uint32{uint32(a.Start)}, b: []uint32{uint32(b.Start)}, last: noRune}}, map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		s, runes := queue[0], []rune{'/'}
		if needsSlash := p.isPath && s.previous == nil; !needsSlash {
			if a.accepts(s.a, s.last) && b.accepts(s.b, s.last) == shared {
				return s.text(), foundText
			}
			runes = representatives(b.appendBounds(a.appendBounds(nil, s.a), s.b))
		}
		for _, r := range runes {
			if a.steps+b.steps > searchBudget {
				return "", undecided
			}
			next := &state{a: a.read(s.a, s.last, r), last: r, previous: s}
			if len(next.a) == 0 {
				continue
			}
			if next.b = b.read(s.b, s.last, r); shared && len(next.b) == 0 {
				continue
			}
			if key := next.key(); !seen[key] {
				queue, seen[key] = append(queue, next), true
			}
		}
	}
	return "", noSuchText
}
