package scaffold

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

var (
	versionSegment = regexp.MustCompile(`^v[0-9][a-z0-9]*/`)
	// numberedID is how some descriptions tell the ids of one path apart.
	numberedID = regexp.MustCompile(`^id[0-9]$`)
)

// shape is a path without the names of its parameters, which differ between methods and versions.
func shape(path string) string {
	return discovery.Placeholder.ReplaceAllString(strings.Trim(path, "/"), "{}")
}

// endsInParameter reports whether a path's last segment names one object of several.
func endsInParameter(path string) bool { return strings.HasSuffix("/"+shape(path), "/{}") }

// parentOf drops a path's last segment.
func parentOf(path string) string {
	path = strings.TrimSuffix(path, "/")
	return path[:max(0, strings.LastIndexByte(path, '/'))]
}

// lastWord returns a path's last segment that has no parameter, or "".
func lastWord(path string) string {
	for _, segment := range slices.Backward(strings.Split(shape(path), "/")) {
		if !strings.Contains(segment, "{") {
			return segment
		}
	}
	return ""
}

// pathParameter is one parameter in a path.
type pathParameter struct {
	name string
	// before is the shape of the path before it, and collection the last word there.
	before, collection string
}

func pathParameters(path string) (all []pathParameter) {
	for _, at := range discovery.Placeholder.FindAllStringIndex(path, -1) {
		before := path[:at[0]]
		name := numberedID.ReplaceAllString(strings.Trim(path[at[0]:at[1]], "{+}"), "id")
		all = append(all, pathParameter{name: name, before: shape(before), collection: lastWord(before)})
	}
	return all
}

// isGeneric reports whether the parameter's name does not say what kind of object it is for.
func (p pathParameter) isGeneric() bool {
	return slices.Contains([]string{"id", "uuid", "uid", "name", "key", "slug", "index", "number"}, api.Snake(p.name))
}

// same reports whether parameters of two paths take the same value.
func (p pathParameter) same(other pathParameter) bool {
	if p.before == other.before {
		return true
	}
	return p.name == other.name && (!p.isGeneric() || p.collection == other.collection)
}

// attribute is the name of a field that fills the parameter, where that belongs to a parent.
func (p pathParameter) attribute() string {
	switch {
	case p.collection != "" && p.name == p.collection+"Id": // as in Google's projects/{projectsId}
		return singular(p.collection)
	case p.collection != "" && p.isGeneric():
		return singular(p.collection) + "_" + p.name
	}
	return p.name
}

// fill replaces each parameter of a path.
func fill(path string, with func(pathParameter) string) string {
	parameters := pathParameters(path)
	return discovery.Placeholder.ReplaceAllStringFunc(path, func(string) string {
		next := parameters[0]
		parameters = parameters[1:]
		return with(next)
	})
}

// sharedSegments counts the segments that two paths start with.
func sharedSegments(a, b string) (count int) {
	first, second := strings.Split(shape(a), "/"), strings.Split(shape(b), "/")
	for count < min(len(first), len(second)) && first[count] == second[count] {
		count++
	}
	return count
}
