package nodepool

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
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

// within returns the kind of string that holds an amount within bounds, however it is spelled. An empty most sets no bound.
func (u unit) within(least, most string) schema.Text {
	norm := func(_ link.Base, s string) string {
		if amount, ok := u.parse(s); ok {
			return strconv.FormatFloat(amount, 'f', -1, 64) + " " + u.name
		}
		return s
	}
	return schema.Text{Norm: norm, Write: func(_ link.Base, s string) (string, error) { return s, u.check(s, least, most) }}
}

// check takes an empty string for no amount.
func (u unit) check(s, least, most string) error {
	amount, ok := u.parse(s)
	switch enough := ok && amount >= u.amount(least); {
	case s == "":
	case most == "" && !enough:
		return fmt.Errorf("%q is out of range: it must be %s of %s or more", s, u.name, least)
	case most == "":
	case !enough || amount > u.amount(most):
		return fmt.Errorf("%q is out of range: it must be %s from %s to %s", s, u.name, least, most)
	}
	return nil
}

// amount returns 0 for a string that holds none.
func (u unit) amount(s string) float64 {
	amount, _ := u.parse(s)
	return amount
}

// choice returns the kind of string whose values the API lists, though it is no enum.
func choice(choices ...string) schema.Text {
	return schema.Text{Write: func(_ link.Base, s string) (string, error) {
		if s != "" && !slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(choice, s) }) {
			return s, fmt.Errorf("%q is not one of %s", s, strings.Join(choices, ", "))
		}
		return s, nil
	}}
}
