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
	// The same collection under another kind of parent keeps the first two segments, which name its owner.
	if len(base) > 2 && segments[len(segments)-2] == base[len(base)-1] {
		return strings.Join(append(base[:2], segments...), "/")
	}
	return value
}

// sameLink compares two references to members of a collection.
func (s *Scope) sameLink(collection, state, config string) bool {
	have, want := s.LinkPath(collection, state), s.LinkPath(collection, config)
	return have == want || s.Conventions().Respells(s, have, want)
}

// LinkParts returns the placeholders that a parameter's long form spells out: the path
// sites/a/racks/b, say, gives the site.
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
