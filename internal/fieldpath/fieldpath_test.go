package fieldpath

import "testing"

func TestString(t *testing.T) {
	parent := Path{}.Field("a.b.c") // It has room for a fourth step.
	for want, path := range map[string]Path{
		"":              Path{}.Field(""),
		"a.b.c":         parent.Field(""),
		"a.b.c.d":       parent.Field("d"),
		"a.b.c.e":       parent.Field("e"),
		"a.b.c[x.y]":    parent.Item("x.y"),
		"a.b.c[z]":      parent.Item("z"),
		"a[0].b":        Path{}.Field("a").Item("0").Field("b"),
		`a["\x1b[2Jb"]`: Path{}.Field("a").Item("\x1b[2Jb"),
	} {
		if got := path.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestUnder(t *testing.T) {
	path := Path{}.Field("ships").Item("a.b").Field("boats").Item("red").Field("seats")
	for written, want := range map[string]bool{
		"": true, "ships": true, "ships[a.b]": true, "ships.boats.seats": true, "ships[a.b].boats.seats": true, "ships.boats[red]": true, path.String(): true,
		"ship": false, "shipsboats": false, "boats": false, "ships[a]": false, "ships[red]": false, "ships.seats": false, "ships.boats[tan].seats": false, "ships.boats.seats.more": false,
	} {
		if got := path.Under(written); got != want {
			t.Errorf("%q: got %v", written, got)
		}
	}
}
