package mapping

import (
	"slices"
	"strings"
)

// LinkPath turns a name, a partial path or a URL into a full relative path. The collection's
// template supplies whatever the value leaves out.
func (s *Scope) LinkPath(collection, value string) string {
	if value == "" {
		return ""
	}
	base := strings.Split(s.Render(collection), "/")
	segments := strings.Split(value, "/")
	if len(segments) == 1 {
		return strings.Join(append(base, value), "/")
	}
	if i := slices.Index(segments, base[0]); i >= 0 {
		return strings.Join(segments[i:], "/")
	}
	if i := slices.Index(base, segments[0]); i > 0 {
		return strings.Join(append(base[:i], segments...), "/")
	}
	// The same collection in another kind of place, as a region for a zone, is still in the project.
	if len(base) > 2 && segments[len(segments)-2] == base[len(base)-1] {
		return strings.Join(append(base[:2], segments...), "/")
	}
	return value
}

// sameLink compares two references. A server may name the resource's own project by its number.
func (s *Scope) sameLink(collection, state, config string) bool {
	have := strings.Split(s.LinkPath(collection, state), "/")
	want := strings.Split(s.LinkPath(collection, config), "/")
	if len(have) > 1 && len(want) > 1 && (have[1] == "" || IsNumber(have[1])) && want[1] == s.Placeholder("project") {
		have[1] = want[1]
	}
	return slices.Equal(have, want)
}

// LinkParts returns the placeholders that a parameter's long form spells out: the path of a
// cluster, say, gives its project and location.
func (s *Scope) LinkParts(f *Field) map[string]string {
	if f.Link == "" || f.API != "" {
		return nil
	}
	value := Text(s.Attrs[f.Name])
	if !strings.Contains(value, "/") {
		return nil
	}
	have, template := strings.Split(s.LinkPath(f.Link, value), "/"), strings.Split(f.Link, "/")
	if len(have) != len(template)+1 {
		return nil
	}
	parts := map[string]string{}
	for i, segment := range template {
		if names := Placeholders(segment); len(names) == 1 {
			parts[names[0]] = have[i]
		}
	}
	return parts
}
