package match

// A Bookmark says where in a keyed list an object was first found to differ, so
// that the merge need not judge the items before that one again. The zero value says nothing.
type Bookmark struct{ at *stop }

// A stop is a pairing and its last claim. Each earlier claim found the item in its own place to be the same.
type stop struct {
	Pairing
	last Found
}

// Resume lets the first claims take their outcome from a bookmark in the same list, or in a copy of it.
func (p *Pairing) Resume(mark Bookmark) {
	if mark.at != nil && mark.at.field == p.field {
		p.resumed = mark.at
	}
}

// replay answers a claim from the bookmark. At its last one, the pairing becomes the one that stopped, on the new list.
func (p *Pairing) replay() Found {
	s := p.resumed
	if p.count++; p.count < s.count {
		return Found{At: p.count - 1}
	}
	s.keyer, s.owner, s.items = p.keyer, p.owner, p.items
	*p = s.Pairing
	return s.last
}
