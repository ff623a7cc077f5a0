package scaffold

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Collection is a kind of object that an API can create and read.
type Collection struct {
	Name string
	// Path is one object's path, under the address that the API's methods share.
	Path string

	// own is Path with the prefix that the methods share, as their own paths have it.
	own, prefix                  string
	create, read, update, remove *discovery.Method
	// otherCreates could stand in for create.
	otherCreates []*discovery.Method
	// object is the resource as it is read, and responseWrapper the path that it is under.
	object          *discovery.Schema
	responseWrapper string
	// list is set if the object can be read only as an item of a list.
	list *listing
}

func (c *Collection) isSingleton() bool { return !endsInParameter(c.own) }

// createsInPlace reports whether the create goes to the object's own address.
func (c *Collection) createsInPlace() bool { return shape(c.create.Path) == shape(c.own) }

// parameterType returns the type of the last parameter in a method's path, or "".
func (c *Collection) parameterType(m *discovery.Method) string {
	if m == nil || shape(m.Path) != shape(c.own) {
		return ""
	}
	parameters := pathParameters(m.Path)
	if s := m.InPath[parameters[len(parameters)-1].name]; s != nil {
		return s.Type
	}
	return ""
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
	s := newSurvey(d)
	// An object may have several addresses, such as one by id and one by name. The best stands for all.
	byCreate := map[*discovery.Method]*Collection{}
	for _, route := range slices.Sorted(maps.Keys(s.paths)) {
		c := &Collection{own: s.paths[route]}
		if s.complete(c) != nil || c.Name == "" {
			continue
		}
		if rival := byCreate[c.create]; rival == nil || compareAddresses(c, rival) < 0 {
			byCreate[c.create] = c
		}
	}
	return slices.SortedFunc(maps.Values(byCreate), func(a, b *Collection) int { return strings.Compare(a.Path, b.Path) })
}

// compareAddresses sorts the better of two addresses of an object first.
func compareAddresses(a, b *Collection) int {
	return cmp.Or(
		compareFlags(a.remove == nil, b.remove == nil),
		compareFlags(a.list != nil, b.list != nil),
		compareFlags(a.read.Deprecated, b.read.Deprecated),
		sharedSegments(b.own, b.create.Path)-sharedSegments(a.own, a.create.Path),
		strings.Count(shape(a.own), "/")-strings.Count(shape(b.own), "/"),
	)
}

// Choice says which resource of a document to draft.
type Choice struct {
	// Resource is the draft's name. Without Path, it also picks the resource.
	Resource string
	// Collection is a path, or part of one, that picks among resources of the same name.
	Collection string
	// Path is the object's path.
	Path string
	// Create, Update and Delete are each "METHOD /path", or "" to have it worked out.
	Create, Update, Delete string
}

// choose returns the collection that a choice means, and the paths of others of the same name.
func (d *Document) choose(choice Choice) (c *Collection, others []string, err error) {
	s := newSurvey(d)
	c = &Collection{}
	if choice.Path != "" {
		c.own, err = s.pathOf(d, "--path", choice.Path)
	} else {
		var named *Collection
		if named, others, err = d.find(choice.Resource, choice.Collection); err == nil {
			c.own = named.own
		}
	}
	if err != nil {
		return nil, nil, err
	}
	var createErr, updateErr, deleteErr error
	c.create, createErr = s.named(d, "--create", choice.Create, "POST", "PUT", "PATCH")
	c.update, updateErr = s.named(d, "--update", choice.Update, "PUT", "PATCH", "POST")
	c.remove, deleteErr = s.named(d, "--delete", choice.Delete, "DELETE", "POST", "PUT", "PATCH")
	if err := cmp.Or(createErr, updateErr, deleteErr); err != nil {
		return nil, nil, err
	}
	if c.create != nil && !takesFields(c.create) && !takesNothing(c.create) {
		return nil, nil, fmt.Errorf("--create: the body of %s is not a JSON object with fields", choice.Create)
	}
	if c.update != nil && !takesFields(c.update) {
		return nil, nil, fmt.Errorf("--update: the body of %s is not a JSON object with fields", choice.Update)
	}
	if err := s.complete(c); err != nil {
		return nil, nil, fmt.Errorf("the object at /%s cannot be drafted: %w", c.own, err)
	}
	return c, others, nil
}

// pathOf returns the document's own spelling of a path. The user's may have other names for the
// parameters, and may have or lack the part that all paths share.
func (s *survey) pathOf(d *Document, flag, written string) (string, error) {
	route := shape(written)
	routes := []string{route, s.prefix + route}
	if base, err := url.Parse(d.BaseURL); err == nil {
		routes = append(routes, strings.TrimPrefix("/"+route, base.Path))
	}
	for _, route := range routes {
		if path := s.paths[route]; path != "" {
			return path, nil
		}
	}
	var known []string
	for _, path := range slices.Sorted(maps.Values(s.paths)) {
		known = append(known, "/"+path)
	}
	return "", fmt.Errorf("%s: the API has no path %q%s", flag, written, api.Suggest(written, known))
}

// named returns the method that a flag names, or nil if the flag is not given.
func (s *survey) named(d *Document, flag, written string, verbs ...string) (*discovery.Method, error) {
	if written == "" {
		return nil, nil
	}
	words := strings.Fields(written)
	if len(words) != 2 || !slices.Contains(verbs, strings.ToUpper(words[0])) {
		return nil, fmt.Errorf(`%s must be one of %s and then a path, as in "%s /things"`, flag, strings.Join(verbs, ", "), verbs[0])
	}
	path, err := s.pathOf(d, flag, words[1])
	if err != nil {
		return nil, err
	}
	m := s.method(strings.ToUpper(words[0]), path)
	if m == nil {
		return nil, fmt.Errorf("%s: the API has /%s, but no %s for it", flag, path, words[0])
	}
	return m, nil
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
		return nil, nil, fmt.Errorf("the API has no resource %q that can be created and read with JSON "+
			"(--list shows those it has, and --path takes another)%s", name, api.Suggest(name, names))
	}
	rank := func(c *Collection) int {
		return strings.Count(c.Path, "/") - 100*strings.Count(c.Path, "projects/") - 10*strings.Count(c.Path, "locations/")
	}
	slices.SortStableFunc(matches, func(a, b *Collection) int {
		return cmp.Or(
			compareFlags(a.isSingleton(), b.isSingleton()),
			compareFlags(a.list != nil, b.list != nil),
			compareFlags(!takesFields(a.create), !takesFields(b.create)),
			rank(a)-rank(b),
		)
	})
	for _, c := range matches[1:] {
		others = append(others, c.Path)
	}
	return matches[0], others, nil
}

// sameIn returns this collection in another version's description, or nil.
func (c *Collection) sameIn(d *Document) *Collection {
	other, _, err := d.choose(Choice{Path: c.Path})
	if err != nil {
		return nil
	}
	return other
}

// method finds what serves a definition's path template under a product's address, or nil.
func (d *Document) method(verb, baseURL, template string) *discovery.Method {
	u, err := url.Parse(mapping.FillAll(baseURL+template, "x"))
	if err != nil {
		return nil
	}
	return d.Find(verb, u.EscapedPath())
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// identifier makes a name that a definition allows from any word of an API's. It may be empty.
func identifier(word string) string {
	return strings.TrimLeft(notInName.ReplaceAllString(word, "_"), "_0123456789")
}

func typeName(word string) string { return api.Pascal(identifier(word)) }
