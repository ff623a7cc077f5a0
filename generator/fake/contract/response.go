package contract

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
)

// Response checks a method's answer, whose numbers are json.Number. It returns nil if the API could give it.
func (c *Contract) Response(method *discovery.Method, body map[string]any) *Violation {
	return c.value(method.Response, body, "")
}

// Shape returns the nearest value to v that a schema allows in a response. It drops the keys that
// the schema lacks or never returns, and gives every other value its described type.
func (c *Contract) Shape(s *discovery.Schema, v any) any {
	if s == nil || v == nil || s.Type == discovery.Any {
		return v
	}
	switch s.Type {
	case discovery.Object:
		return c.shapeObject(s, v)
	case discovery.Array:
		given, _ := v.([]any)
		items := make([]any, len(given))
		for i, item := range given {
			items[i] = c.Shape(s.Items, item)
		}
		return items
	}
	if c.value(s, v, "") != nil {
		return madeUp(s)
	}
	// A request may quote a number or not. A response does as the description says.
	if text, quoted := v.(string); quoted && s.Type != discovery.String {
		return json.Number(text)
	}
	if number, bare := v.(json.Number); bare && s.Type == discovery.String {
		return string(number)
	}
	return v
}

func (c *Contract) shapeObject(s *discovery.Schema, v any) map[string]any {
	given, _ := v.(map[string]any)
	object := map[string]any{}
	for key, inner := range given {
		described := property(s, key)
		switch {
		case described == nil && (s.Properties == nil || c.excused[key]):
			object[key] = inner
		case described != nil && !described.WriteOnly:
			object[key] = c.Shape(described, inner)
		}
	}
	return object
}

// madeUp returns a single value of a schema's type.
func madeUp(s *discovery.Schema) any {
	switch {
	case len(s.Enum) > 0:
		return LiveValue(s.Enum)
	case s.Type == discovery.Boolean:
		return true
	case s.Type != discovery.String:
		return json.Number("7")
	case IsInteger(s):
		return "7"
	}
	return "described"
}

// LiveValue picks an enum value that an object in use could have.
func LiveValue(values []string) string {
	live := func(v string) bool { return !strings.HasSuffix(v, "UNSPECIFIED") && !strings.HasPrefix(v, "DELET") }
	return values[max(slices.IndexFunc(values, live), 0)]
}

// Wrapper returns the path under which a body holds a resource: the place that has most of the
// resource's keys. The claimed path, which is the definition's, stands unless another has more.
func Wrapper(body *discovery.Schema, r *model.Resource, claimed string) string {
	if body == nil || body.Type != discovery.Object {
		return claimed
	}
	best, most := claimed, keysIn(under(body, claimed), r)
	// If most of the keys are where the definition says, a part that repeats them is no wrapper.
	if 2*most > len(topKeys(r)) || under(body, claimed) != nil && under(body, claimed).Properties == nil {
		return claimed
	}
	const deepest = 2
	for _, path := range objectPaths(body, deepest) {
		if n := keysIn(under(body, path), r); n > most {
			best, most = path, n
		}
	}
	return best
}

// objectPaths lists the paths of a schema's single objects, its own included.
func objectPaths(s *discovery.Schema, depth int) []string {
	paths := []string{""}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		if inner := s.Properties[key]; inner.Type == discovery.Object && depth > 0 {
			for _, rest := range objectPaths(inner, depth-1) {
				paths = append(paths, strings.TrimSuffix(key+"."+rest, "."))
			}
		}
	}
	return paths
}

// keysIn counts the resource's top-level keys that a schema has.
func keysIn(s *discovery.Schema, r *model.Resource) (n int) {
	for key := range topKeys(r) {
		if s != nil && s.Properties[key] != nil {
			n++
		}
	}
	return n
}

func topKeys(r *model.Resource) map[string]bool {
	keys := map[string]bool{}
	for _, f := range r.Fields {
		if key, _, _ := strings.Cut(f.API, "."); key != "" {
			keys[key] = true
		}
	}
	return keys
}
