package text_test

import (
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

func TestSuggest(t *testing.T) {
	long := strings.Repeat("a", 1<<20)
	names := []string{"machineType", "imageType", long}
	for wrong, want := range map[string]string{
		"machine_type": `; did you mean "machineType"?`,
		"imgeType":     `; did you mean "imageType"?`,
		"spot":         "",
		long + "b":     "",
	} {
		if got := text.Suggest(wrong, names); got != want {
			t.Errorf("%.20q: got %.60q, want %q", wrong, got, want)
		}
	}
}

func BenchmarkSuggestForALongName(b *testing.B) {
	long := strings.Repeat("a", 1<<20)
	for b.Loop() {
		text.Suggest(long, []string{long + "b"})
	}
}
