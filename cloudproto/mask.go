package cloudproto

import (
	"regexp"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A selection is what a mask names of a message, by JSON name, or of a map, by key. A nil one is all of it.
type selection map[string]selection

func selectPaths(m protoreflect.MessageDescriptor, paths []string) (selection, error) {
	all := selection{}
	for _, path := range paths {
		names, err := parsePath(m, path)
		if err != nil {
			return nil, err
		}
		all.add(names)
	}
	return all, nil
}

func (s selection) add(names []string) {
	within, seen := s[names[0]]
	switch {
	case len(names) == 1:
		s[names[0]] = nil
	case !seen:
		s[names[0]] = selection{}
		s.add(names)
	case within != nil:
		within.add(names[1:])
	}
}

var mapKey = regexp.MustCompile("^(`[^`]+`|[^`.]+)$")

// parsePath returns the JSON names along a path, and then the key if it ends in a map's entry.
func parsePath(m protoreflect.MessageDescriptor, path string) (names []string, err error) {
	for rest := path; ; {
		name, tail, more := strings.Cut(rest, ".")
		f := fieldLike(m, name)
		if f == nil {
			return nil, invalid("the mask's path %q: %s has no field %q%s", path, m.Name(), name, text.Suggest(name, jsonNames(m)))
		}
		names = append(names, f.JSONName())
		switch hasTextKeys := f.IsMap() && f.MapKey().Kind() == protoreflect.StringKind; {
		case !more:
			return names, nil
		case hasTextKeys && mapKey.MatchString(tail):
			return append(names, strings.Trim(tail, "`")), nil
		case hasTextKeys:
			return nil, invalid("the mask's path %q: it can only name an entry of %s whole, and a key with a dot goes in backticks", path, f.JSONName())
		case !isBlock(f):
			return nil, invalid("the mask's path %q: it can only name %s whole", path, f.JSONName())
		}
		m, rest = f.Message(), tail
	}
}

// fieldLike finds a field by any of its spellings: enableCDN, enable_c_d_n or enable_cdn.
func fieldLike(m protoreflect.MessageDescriptor, name string) protoreflect.FieldDescriptor {
	fields := m.Fields()
	if f := fields.ByJSONName(name); f != nil {
		return f
	}
	if f := fields.ByTextName(name); f != nil {
		return f
	}
	for i := range fields.Len() {
		if text.Fold(fields.Get(i).JSONName()) == text.Fold(name) {
			return fields.Get(i)
		}
	}
	return nil
}
