// Package discovery reads an API's own description into a small form that names no vendor.
package discovery

import (
	"net/url"
	"regexp"
	"strings"
)

// API is one version of an API.
type API struct {
	Name, Version, Title, Description string
	// Google is true for a discovery document, whose API follows Google's conventions.
	Google bool
	// Revision is the date of a discovery document, as YYYYMMDD.
	Revision string
	// BaseURL ends in a slash, and the methods' paths follow it.
	BaseURL string
	Scopes  []string
	// Parameters are the query parameters that every method takes.
	Parameters map[string]*Parameter
	// Methods are sorted by ID.
	Methods []*Method
	Schemas map[string]*Schema
	// Faults are the references that lead nowhere. Each is also the Fault of what makes it.
	Faults []string
}

// Method is one request that the API takes.
type Method struct {
	// ID is dotted, and ends in the collection and the method: container.projects.clusters.get.
	ID, Description string
	Verb            string
	// Path has {name} for one segment, and {+name} for one or more.
	Path  string
	Query map[string]*Parameter
	// InPath has the schemas of the path's parameters, where the description gives them.
	InPath map[string]*Schema
	// Request and Response are nil where there is no JSON body.
	Request, Response *Schema
	// OtherBody is true if the request has a body that is not JSON, such as a form.
	OtherBody bool
	// Creates is true if the method may answer 201.
	Creates    bool
	Deprecated bool
	// Fault says why a part of the method could not be read.
	Fault string
}

// Parameter is a query parameter.
type Parameter struct {
	*Schema
	Required, Repeated bool
}

// The types of a schema.
const (
	Object  = "object"
	Array   = "array"
	String  = "string"
	Integer = "integer"
	Number  = "number"
	Boolean = "boolean"
	Any     = "any"
)

// Schema describes a JSON value. Schemas may hold themselves, so a walk must track Name.
type Schema struct {
	// Name is set if the schema is, or refers to, one of the API's Schemas.
	Name string
	// Format refines Type. A String may be an int64, uint64, byte, date-time, duration or field-mask.
	Type, Format string
	Description  string
	Pattern      string
	Enum         []string
	// Properties are an Object's fields, and Values the entries of one that is a map.
	Properties map[string]*Schema
	Values     *Schema
	Items      *Schema

	// These describe the property that has the schema.
	ReadOnly, WriteOnly, Required, Immutable, Deprecated, Secret bool

	// Fault says why the schema, or a part that is merged into it, could not be read.
	Fault string
}

// At follows a dotted path through properties, map keys and the items of arrays. It returns nil if
// the path leads nowhere, or if s is nil.
func (s *Schema) At(path string) *Schema {
	for step := range strings.SplitSeq(path, ".") {
		switch s = s.Item(); {
		case s == nil || s.Type == Any:
			return s
		case s.Properties[step] != nil:
			s = s.Properties[step]
		default:
			s = s.Values
		}
	}
	return s
}

// Item returns the schema of an array's items, or else s.
func (s *Schema) Item() *Schema {
	if s != nil && s.Type == Array {
		return s.Items
	}
	return s
}

// Placeholder matches a parameter in a method's path.
var Placeholder = regexp.MustCompile(`\{[^}]*\}`)

// Find returns the method that serves a verb and an escaped path from the host's root, or nil. Of
// several, it takes the one that spells out most of the path. A final slash makes no difference.
func (a *API) Find(verb, path string) *Method {
	base, err := url.Parse(a.BaseURL)
	if err != nil {
		return nil
	}
	path, under := strings.CutPrefix("/"+strings.TrimPrefix(path, "/"), base.Path)
	if !under {
		return nil
	}
	var best *Method
	longest := -1
	for _, m := range a.Methods {
		if m.Verb != verb || !matches(strings.TrimSuffix(m.Path, "/"), strings.TrimSuffix(path, "/")) {
			continue
		}
		if literal := len(Placeholder.ReplaceAllString(m.Path, "")); literal > longest {
			best, longest = m, literal
		}
	}
	return best
}

// matches compares a path with a template. A value never holds the colon of a custom method.
func matches(template, path string) bool {
	literal, rest, found := strings.Cut(template, "{")
	path, ok := strings.CutPrefix(path, literal)
	if !ok || !found {
		return ok && path == ""
	}
	name, rest, _ := strings.Cut(rest, "}")
	for i := range len(path) {
		if path[i] == '/' && !strings.HasPrefix(name, "+") || path[i] == ':' && customMethod.MatchString(path[i:]) {
			return false
		}
		if matches(rest, path[i+1:]) {
			return true
		}
	}
	return false
}

var customMethod = regexp.MustCompile(`^:[a-zA-Z]+$`)
