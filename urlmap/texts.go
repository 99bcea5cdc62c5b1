package urlmap

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/route"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// checked returns the kind of string that passes a check and is sent as it is.
func checked(check func(string) error) schema.Text {
	return schema.Text{Write: func(_ link.Base, s string) (string, error) { return s, check(s) }}
}

func checkLength(s string, most int) error {
	if utf8.RuneCountInString(s) > most {
		return fmt.Errorf("holds at most %d characters", most)
	}
	return nil
}

// limited is a string of limited length.
func limited(most int) schema.Text {
	return checked(func(s string) error { return checkLength(s, most) })
}

// upTo is a string of limited length, for which "" is no value.
func upTo(most int) schema.Text {
	t := limited(most)
	t.EmptyClears = true
	return t
}

var hostForm = regexp.MustCompile(`(?i)^(\*|(\*[.-])?[a-z0-9_][a-z0-9_.-]*|\[[0-9a-f:.]+\])(:[0-9]{1,5})?$`)

var hostPattern = schema.Text{
	Norm: schema.Folded.Norm,
	Write: checked(func(s string) error {
		if !hostForm.MatchString(s) {
			return fmt.Errorf(`%q is no host: write a name with an optional port, and a * only at the start, alone or before "." or "-"`, s)
		}
		return nil
	}).Write,
}

var pathPattern = checked(func(s string) error {
	if !strings.HasPrefix(s, "/") || strings.ContainsAny(strings.TrimSuffix(s, "/*"), "*?#") {
		return fmt.Errorf(`%q is no path: it starts with "/", has no "?" or "#", and a * only as a final "/*"`, s)
	}
	return checkLength(s, 1024)
})

var rootedPath = checked(func(s string) error {
	if s != "" && s[0] != '/' {
		return errors.New(`must start with "/"`)
	}
	return checkLength(s, 1024)
})

var regex = checked(checkRegex)

func checkRegex(s string) error {
	if err := checkLength(s, 1024); err != nil {
		return err
	}
	if _, err := syntax.Parse(s, syntax.Perl); err != nil {
		return fmt.Errorf("is no RE2 expression: %q", err.Error())
	}
	return nil
}

var pathTemplate = checked(func(s string) error {
	if err := checkLength(s, 1024); err != nil || s == "" {
		return err
	}
	_, err := route.ParseTemplate(s)
	return err
})
