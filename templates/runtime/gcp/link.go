package gcp

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

var computeVersion = regexp.MustCompile(`/compute/[^/]+/projects/`)

// LinkV1 gives Compute Engine links the same version, whichever API returned them.
func LinkV1(_ *mapping.Scope, v any) (any, error) {
	return builtin.Each(v, func(v any) any { return computeVersion.ReplaceAllString(mapping.Text(v), "/compute/v1/projects/") })
}

// FullPath sends a name, a partial path or a link as a path in a collection. The collection's
// template supplies what the value leaves out.
func FullPath(collection string) mapping.ConvertHook {
	kind := mapping.LastSegment(collection)
	// Other APIs call a region a location.
	location := regexp.MustCompile(`(^|/)locations(/[^/]+/` + regexp.QuoteMeta(kind) + `/)`)
	return func(s *mapping.Scope, v any) (any, error) {
		var err error
		out, _ := builtin.Each(v, func(v any) any {
			text := mapping.Text(v)
			if strings.Contains(collection, "/regions/") {
				text = location.ReplaceAllString(text, "${1}regions$2")
			}
			path := s.LinkPath(collection, text)
			if path != text && strings.Contains(path, "//") {
				err = fmt.Errorf("%q needs more than the provider's settings say; give its path in %s", text, collection)
			}
			return path
		})
		return out, err
	}
}

// IgnoreProjectNumber takes a project's number in state for the id that the configuration has
// there. Two different numbers are two projects.
func IgnoreProjectNumber(_ *mapping.Scope, state, config any) bool {
	have, want := strings.Split(mapping.Text(state), "/"), strings.Split(mapping.Text(config), "/")
	for i := 1; i < min(len(have), len(want)); i++ {
		if strings.HasSuffix(have[i-1], "projects") && mapping.IsNumber(have[i]) && !mapping.IsNumber(want[i]) && want[i] != "" {
			have[i] = want[i]
		}
	}
	return slices.Equal(have, want)
}

// NameToSelfLink keeps the long name that the API returns in self_link, and the short one in name.
func NameToSelfLink(s *mapping.Scope, body mapping.Object) (mapping.Object, error) {
	long := mapping.Text(body["name"])
	if f := s.Fields.Named("self_link"); f != nil && f.ReadPath() != "" {
		mapping.Put(body, f.ReadPath(), long)
	}
	s.Attrs["self_link"] = long
	if body["name"] = s.Attrs["name"]; mapping.IsEmpty(body["name"]) {
		body["name"] = mapping.LastSegment(long)
	}
	return body, nil
}
