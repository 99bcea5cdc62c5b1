package nodepool

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A unit is a kind of string that holds an amount.
type unit struct {
	name  string
	parse func(string) (amount float64, ok bool)
}

var (
	duration = unit{"a duration", func(s string) (float64, bool) {
		d, err := time.ParseDuration(s)
		return d.Seconds(), err == nil
	}}
	quantity = unit{"a size in Ki, Mi or Gi", scaled(map[string]float64{"Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30})}
	percent  = unit{"a percentage", scaled(map[string]float64{"%": 1})}
)

var amountForm = regexp.MustCompile(`^([0-9]+(?:\.[0-9]+)?)(.*)$`)

func scaled(suffixes map[string]float64) func(string) (float64, bool) {
	return func(s string) (float64, bool) {
		parts := amountForm.FindStringSubmatch(s)
		if parts == nil {
			return 0, false
		}
		scale, ok := suffixes[parts[2]]
		return number(parts[1]) * scale, ok
	}
}

// text makes equal amounts one value, however they are spelled.
func (u unit) text() engine.Text {
	return engine.Text{Norm: func(_ link.Base, s string) string {
		if amount, ok := u.parse(s); ok {
			return strconv.FormatFloat(amount, 'f', -1, 64) + " " + u.name
		}
		return s
	}}
}

// amount returns 0 for a string that holds none.
func (u unit) amount(s string) float64 {
	amount, _ := u.parse(s)
	return amount
}

var anyCase = engine.Text{Norm: func(_ link.Base, s string) string { return strings.ToLower(s) }}

// A checker is an object of any type, within its Check.
type checker interface {
	Changed(paths ...string) bool
	Errorf(path, format string, args ...any)
}

// check refuses a new amount outside its bounds. An empty value is none, and an empty most sets no bound.
func (u unit) check(o checker, field, value, least, most string) {
	if value == "" || !o.Changed(field) {
		return
	}
	amount, ok := u.parse(value)
	switch inRange := ok && amount >= u.amount(least); {
	case most == "" && !inRange:
		o.Errorf(field, "%q is out of range: it must be %s of %s or more", value, u.name, least)
	case most == "":
	case !inRange || amount > u.amount(most):
		o.Errorf(field, "%q is out of range: it must be %s from %s to %s", value, u.name, least, most)
	}
}

// checkRange refuses a new number outside its bounds, except for 0, which GKE takes for none.
func checkRange(o checker, field string, value, least, most int64) {
	if outside := value < least || value > most; outside && value != 0 && o.Changed(field) {
		o.Errorf(field, "%d is out of range: it must be from %d to %d", value, least, most)
	}
}

// checkChoice refuses a new value that the API does not list, where it is a string and no enum.
func checkChoice(o checker, field, value string, choices ...string) {
	listed := slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	if !listed && value != "" && o.Changed(field) {
		o.Errorf(field, "%q is not one of %s", value, strings.Join(choices, ", "))
	}
}
