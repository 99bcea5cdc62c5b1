package link

import "strings"

// A Name is the checked name of a resource or an operation. No segment of it
// needs escaping in a URL, and none can climb out of its place.
type Name struct {
	Base
	// Scope is "global", "regions/R", "zones/Z" or "locations/L".
	Scope string
	// Owner is the resource that holds the collection, such as "clusters/C", if there is one.
	Owner      string
	Collection string
	ID         string
}

// Parse reads a link, with its project, to something global, regional or zonal.
func Parse(link string) (_ Name, ok bool) { return parse(Split(link)) }

func parse(project, rest string) (_ Name, ok bool) {
	var s [4]string
	count, base := Segments(s[:], project, rest), Base{Project: project}
	switch local := s[0] == "regions" || s[0] == "zones"; {
	case count == 3 && s[0] == "global":
		return Name{Base: base, Scope: s[0], Collection: s[1], ID: s[2]}, true
	case count == 4 && local:
		return Name{Base: base, Scope: rest[:len(s[0])+1+len(s[1])], Collection: s[2], ID: s[3]}, true
	}
	return Name{}, false
}

// Segments splits what follows a project into out and returns the count, or 0 if any is unsafe or they do not fit.
func Segments(out []string, project, rest string) (count int) {
	for segment := range strings.SplitSeq(rest, "/") {
		if count == len(out) || !isSegment(segment) || strings.Contains(segment, ":") {
			return 0
		}
		out[count] = segment
		count++
	}
	if !isSegment(project) {
		return 0
	}
	return count
}

// isSegment allows a colon, for projects such as example.com:app. Elsewhere one would name a method.
func isSegment(s string) bool {
	for i, c := range []byte(s) {
		alphanumeric := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
		if !alphanumeric && (i == 0 || c != '-' && c != '_' && c != '.' && c != ':') {
			return false
		}
	}
	return s != ""
}

// Location returns the path of the project and scope.
func (n Name) Location() string { return "projects/" + n.Project + "/" + n.Scope }

// Parent returns the path of what holds the collection.
func (n Name) Parent() string {
	if n.Owner == "" {
		return n.Location()
	}
	return n.Location() + "/" + n.Owner
}

// CollectionPath returns the path of the collection.
func (n Name) CollectionPath() string { return n.Parent() + "/" + n.Collection }

// String returns the path, which starts with "projects/". A name without an ID stands for its collection.
func (n Name) String() string {
	if n.ID == "" {
		return n.CollectionPath()
	}
	return n.Parent() + "/" + n.Collection + "/" + n.ID
}
