// Package contract holds definitions, requests, responses and operations to an API's own description,
// so that a fake made from a definition cannot hide a wrong name, type, address or poller in it.
package contract

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// Contract is an API's description, and the path that a product's addresses start with.
type Contract struct {
	API      *discovery.API
	BasePath string
	// Found is true if no definition names the description. It may then be older than they are.
	Found bool

	// excused has the keys, enum values and ?parameters that a found description lacks, and undescribed
	// the methods.
	excused     map[string]bool
	undescribed discovery.API
}

// Name says which description this is.
func (c *Contract) Name() string {
	name := strings.TrimSpace(cmp.Or(c.API.Name, c.API.Title) + " " + c.API.Version)
	if date, err := time.Parse("20060102", c.API.Revision); err == nil {
		name += " of " + date.Format(time.DateOnly)
	}
	return name
}

// Excuse lets through whatever a review did not find in a found description. The review reports each
// of those once, and the rest of the resource can still be tried.
func (c *Contract) Excuse(review *Review) {
	if !c.Found {
		return
	}
	if c.excused == nil {
		c.excused, c.undescribed.BaseURL = map[string]bool{}, "/"
	}
	for _, name := range review.missingNames {
		c.excused[name] = true
	}
	c.undescribed.Methods = append(c.undescribed.Methods, review.missingMethods...)
}

// Method returns the method for a path that follows BasePath, or nil.
func (c *Contract) Method(verb, path string) *discovery.Method {
	return c.API.Find(verb, c.BasePath+strings.TrimSuffix(path, "/"))
}

// Violation is the first thing wrong with a request or a response.
type Violation struct {
	// Path is the dotted place in the body, without list indexes. It is empty for the address.
	Path    string
	Message string
}

func (v *Violation) Error() string { return strings.TrimPrefix(v.Path+": "+v.Message, ": ") }

// Request checks a request whose path follows BasePath. It returns nil if the API would take it.
func (c *Contract) Request(verb, path string, query url.Values, body any) *Violation {
	method := c.Method(verb, path)
	if method == nil && c.undescribed.Find(verb, path) != nil {
		return nil
	}
	if method == nil {
		return &Violation{Message: fmt.Sprintf("the API has no method at %s %s", verb, c.BasePath+path)}
	}
	if v := c.query(method, query); v != nil {
		return v
	}
	object, _ := body.(map[string]any)
	items, _ := body.([]any)
	if method.Request == nil && len(object)+len(items) > 0 {
		return &Violation{Message: method.ID + " takes no body"}
	}
	return c.value(method.Request, body, "")
}

func (c *Contract) query(method *discovery.Method, query url.Values) *Violation {
	for _, name := range slices.Sorted(maps.Keys(query)) {
		p := c.parameter(method, name)
		if p == nil && c.excused["?"+name] {
			continue
		}
		if p == nil {
			return &Violation{Message: fmt.Sprintf("%s has no query parameter %q%s", method.ID, name, suggest(name, method.Query))}
		}
		for _, text := range query[name] {
			if v := c.queryValue(method, p, text); v != nil {
				v.Message = fmt.Sprintf("the query parameter %s: %s", name, v.Message)
				return v
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(method.Query)) {
		if method.Query[name].Required && !query.Has(name) {
			return &Violation{Message: fmt.Sprintf("%s needs the query parameter %s", method.ID, name)}
		}
	}
	return nil
}

// parameter finds a query parameter. Google's APIs take a name in snake case too.
func (c *Contract) parameter(method *discovery.Method, name string) *discovery.Parameter {
	for _, known := range []map[string]*discovery.Parameter{method.Query, c.API.Parameters} {
		for _, spelling := range []string{name, camelPath(name)} {
			if p := known[spelling]; p != nil {
				return p
			}
		}
	}
	return nil
}

func (c *Contract) queryValue(method *discovery.Method, p *discovery.Parameter, text string) *Violation {
	switch {
	case text == "":
	case p.Format == "field-mask" && method.Request != nil:
		for path := range strings.SplitSeq(text, ",") {
			excused := slices.ContainsFunc(strings.Split(camelPath(path), "."), func(step string) bool { return c.excused[step] })
			if !masks(method.Request, path) && !excused {
				return &Violation{Path: path, Message: fmt.Sprintf("%s has no field %q", method.Request.Name, path)}
			}
		}
	case p.Type == discovery.Boolean && (text == "true" || text == "false"):
	default:
		return c.value(p.Schema, text, "")
	}
	return nil
}

// masks reports whether a mask's path is in a request, or in an object that the request wraps.
func masks(request *discovery.Schema, path string) bool {
	holders := []*discovery.Schema{request}
	if strings.HasSuffix(request.Name, "Request") {
		holders = slices.AppendSeq(holders, maps.Values(request.Properties))
	}
	return path == "*" || slices.ContainsFunc(holders, func(s *discovery.Schema) bool { return s.At(path) != nil || s.At(camelPath(path)) != nil })
}

func camelPath(path string) string {
	steps := strings.Split(path, ".")
	for i, step := range steps {
		if strings.Contains(step, "_") {
			steps[i] = api.Camel(step)
		}
	}
	return strings.Join(steps, ".")
}

func suggest[V any](name string, known map[string]V) string {
	return api.Suggest(name, slices.Sorted(maps.Keys(known)))
}

// value checks JSON as Google's servers read it: null is unset, and a number may be quoted.
func (c *Contract) value(s *discovery.Schema, v any, path string) *Violation {
	if s == nil || v == nil || s.Type == discovery.Any {
		return nil
	}
	fits := false
	switch v := v.(type) {
	case map[string]any:
		if s.Type == discovery.Object {
			return c.object(s, v, path)
		}
	case []any:
		fits = s.Type == discovery.Array
		for i := 0; fits && i < len(v); i++ {
			if violation := c.value(s.Items, v[i], path); violation != nil {
				return violation
			}
		}
	case bool:
		fits = s.Type == discovery.Boolean
	case json.Number:
		fits = takesNumber(s, string(v))
	case string:
		if len(s.Enum) > 0 && v != "" && !slices.Contains(s.Enum, v) && !c.excused[v] {
			return &Violation{path, fmt.Sprintf("%q is not one of %s", v, strings.Join(s.Enum, ", "))}
		}
		fits = takesNumber(s, v) || s.Type == discovery.String && !IsInteger(s)
	}
	if fits {
		return nil
	}
	sent, _ := json.Marshal(v) // it came from JSON
	return &Violation{path, fmt.Sprintf("%.60s is not %s", sent, describe(s))}
}

func (c *Contract) object(s *discovery.Schema, entries map[string]any, path string) *Violation {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		inner, at := property(s, key), strings.TrimPrefix(path+"."+key, ".")
		if inner == nil && s.Properties != nil && !c.excused[key] {
			return &Violation{at, fmt.Sprintf("%s has no field %q%s", describe(s), key, suggest(key, s.Properties))}
		}
		if violation := c.value(inner, entries[key], at); violation != nil {
			return violation
		}
	}
	return nil
}

func property(s *discovery.Schema, key string) *discovery.Schema {
	if inner := s.Properties[key]; inner != nil {
		return inner
	}
	return s.Values
}

// IsInteger reports whether a schema is of whole numbers, quoted or not. s may be nil.
func IsInteger(s *discovery.Schema) bool {
	return s != nil && (s.Type == discovery.Integer || s.Format == "int64" || s.Format == "uint64")
}

func takesNumber(s *discovery.Schema, text string) bool {
	n, err := strconv.ParseFloat(text, 64)
	return err == nil && (s.Type == discovery.Number || IsInteger(s) && n == float64(int64(n)))
}

func describe(s *discovery.Schema) string {
	switch {
	case s.Name != "":
		return s.Name
	case IsInteger(s):
		return "an integer"
	case s.Type == discovery.Array || s.Type == discovery.Object:
		return "an " + s.Type
	}
	return "a " + s.Type
}
