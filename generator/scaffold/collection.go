package scaffold

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// Collection is a kind of object that an API can create and read.
type Collection struct {
	Name string
	// Path is one object's path, under the address that the API's methods share.
	Path string

	create, read, update, remove *discovery.Method
	// object is the resource as it is read, and responseWrapper the key that it is under.
	object          *discovery.Schema
	responseWrapper string
}

var (
	versionSegment = regexp.MustCompile(`^v[0-9][a-z0-9]*/`)
	notInName      = regexp.MustCompile(`[^A-Za-z0-9_]+`)
)

// shape is a path without the names of its parameters, which differ between methods and versions.
func shape(path string) string {
	return discovery.Placeholder.ReplaceAllString(strings.TrimSuffix(path, "/"), "{}")
}

// prefix returns the version segment that starts every path, if there is one.
func (d *Document) prefix() string {
	if len(d.Methods) == 0 {
		return ""
	}
	prefix := versionSegment.FindString(d.Methods[0].Path)
	if slices.ContainsFunc(d.Methods, func(m *discovery.Method) bool { return !strings.HasPrefix(m.Path, prefix) }) {
		return ""
	}
	return prefix
}

// Address returns the base address for a product's version.
func (d *Document) Address() string { return d.BaseURL + d.prefix() }

// Collections lists what can become a resource, in the order of their paths.
func (d *Document) Collections() []*Collection {
	byRoute, prefix := map[string]*discovery.Method{}, d.prefix()
	for _, m := range d.Methods {
		byRoute[m.Verb+" "+shape(m.Path)] = m
	}
	var all []*Collection
	for _, read := range d.Methods {
		item := shape(read.Path)
		parent, isItem := strings.CutSuffix(item, "/{}")
		if read.Verb != http.MethodGet || !isItem || read.Response == nil || len(read.Response.Properties) == 0 {
			continue
		}
		c := &Collection{
			Path: strings.TrimPrefix(read.Path, prefix), read: read, remove: byRoute["DELETE "+item],
			create: cmp.Or(byRoute["POST "+parent], byRoute["PUT "+item]), update: cmp.Or(takingFields(byRoute["PATCH "+item]), takingFields(byRoute["PUT "+item])),
		}
		if c.create == nil || c.create.Request == nil {
			continue
		}
		c.responseWrapper, c.object = unwrap(read.Response, nil)
		c.Name = resourceName(parent[strings.LastIndexByte(parent, '/')+1:], c.object.Name)
		if c.Name != "" {
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b *Collection) int { return strings.Compare(a.Path, b.Path) })
	return all
}

// takingFields returns m if its body is an object with fields, and not, say, a JSON Patch.
func takingFields(m *discovery.Method) *discovery.Method {
	if m == nil || m.Request == nil || len(m.Request.Properties) == 0 {
		return nil
	}
	return m
}

// unwrap finds a resource in a request or response that holds it under one key: either the only
// object there, or one with the resource's own schema.
func unwrap(outer, resource *discovery.Schema) (key string, inner *discovery.Schema) {
	if outer == nil || resource != nil && resource.Name != "" && outer.Name == resource.Name {
		return "", outer
	}
	for _, name := range slices.Sorted(maps.Keys(outer.Properties)) {
		property := outer.Properties[name]
		if len(property.Properties) > 0 && (len(outer.Properties) == 1 || resource != nil && resource.Name != "" && property.Name == resource.Name) {
			return name, property
		}
	}
	return "", outer
}

// find picks a collection by name. Where several paths lead to the same kind of object it takes the
// one that holds hint, or else the one under a project and location, and returns the others.
func (d *Document) find(name, hint string) (chosen *Collection, others []string, err error) {
	var matches []*Collection
	var names []string
	for _, c := range d.Collections() {
		names = append(names, c.Name)
		named := strings.EqualFold(c.Name, api.Pascal(name)) || strings.EqualFold(c.object.Name, name)
		if hint == "" && named || hint != "" && (c.Path == hint || named && strings.Contains(c.Path, hint)) {
			matches = append(matches, c)
		}
	}
	if len(matches) == 0 {
		return nil, nil, fmt.Errorf("the API has no resource %q that can be created and read with JSON (--list shows those it has)%s", name, api.Suggest(name, names))
	}
	rank := func(c *Collection) int {
		return strings.Count(c.Path, "/") - 100*strings.Count(c.Path, "projects/") - 10*strings.Count(c.Path, "locations/")
	}
	slices.SortStableFunc(matches, func(a, b *Collection) int { return rank(a) - rank(b) })
	for _, c := range matches[1:] {
		others = append(others, c.Path)
	}
	return matches[0], others, nil
}

// sameIn returns this collection in another version's description, or nil.
func (c *Collection) sameIn(d *Document) *Collection {
	all := d.Collections()
	if i := slices.IndexFunc(all, func(other *Collection) bool { return shape(other.Path) == shape(c.Path) }); i >= 0 {
		return all[i]
	}
	return nil
}

var templatePlaceholder = regexp.MustCompile(`\{\{[^}]*\}\}`)

// method finds what serves a definition's path template under a product's address, or nil.
func (d *Document) method(verb, baseURL, template string) *discovery.Method {
	u, err := url.Parse(templatePlaceholder.ReplaceAllString(baseURL+template, "x"))
	if err != nil {
		return nil
	}
	return d.Find(verb, u.EscapedPath())
}

// identifier makes a name that a definition allows from any word of an API's. It may be empty.
func identifier(word string) string {
	return strings.TrimLeft(notInName.ReplaceAllString(word, "_"), "_0123456789")
}

func typeName(word string) string { return api.Pascal(identifier(word)) }
