package nodepool

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

var versionForm = regexp.MustCompile(`^[0-9]+\.[0-9]+(\.[0-9]+(-[-+.a-z0-9]+)?)?$`)

// A version is met by any that starts with the same whole components.
var version = schema.Text{
	Met: func(_ link.Base, want, have string) bool {
		rest, ok := strings.CutPrefix(have, want)
		return ok && strings.Contains(want, ".") && rest != "" && (rest[0] == '.' || rest[0] == '-')
	},
	Write: func(_ link.Base, s string) (string, error) {
		switch {
		case s == "latest" || s == "-":
			return "", fmt.Errorf("%q cannot be judged from the pool: resolve it to a version first, with getServerConfig or from the cluster", s)
		case s == "":
			return "", errors.New("cannot be cleared: give it a value, or leave it out")
		case !versionForm.MatchString(s):
			return "", fmt.Errorf(`%q is no version: write "1.34", "1.34.1" or "1.34.1-gke.1400000"`, s)
		}
		return s, nil
	},
}

// isOlder compares the components that both versions have.
func isOlder(a, b string) bool {
	components := func(version string) (numbers []int) {
		for _, digits := range strings.FieldsFunc(version, func(r rune) bool { return r < '0' || r > '9' }) {
			n, _ := strconv.Atoi(digits) // Too large a number comes back as the largest.
			numbers = append(numbers, n)
		}
		return numbers
	}
	x, y := components(a), components(b)
	shared := min(len(x), len(y))
	return slices.Compare(x[:shared], y[:shared]) < 0
}

var imageType = schema.Text{
	Met:   func(_ link.Base, want, have string) bool { return strings.EqualFold(want, have) },
	Write: func(_ link.Base, s string) (string, error) { return strings.ToUpper(s), nil },
}

// GKE takes a network's name or link, and gives back its path.
var nameOrPath = schema.Text{
	Norm: link.Base.Relative,
	Met: func(_ link.Base, want, have string) bool {
		return (!strings.Contains(want, "/") || !strings.Contains(have, "/")) && link.Last(want) == link.Last(have)
	},
}

// A netmask alone, such as "/14", leaves the range to GKE.
var cidrBlock = schema.Text{
	Met: func(_ link.Base, want, have string) bool {
		return strings.HasPrefix(want, "/") && strings.HasSuffix(have, want)
	},
}
