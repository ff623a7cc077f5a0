package scaffold

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// survey works out which methods of a document serve the object at a path.
type survey struct {
	prefix string
	// byRoute has each method under its verb and the shape of its path.
	byRoute map[string]*discovery.Method
	// posts has the methods that may add to a collection, under the singular of its name.
	posts map[string][]*discovery.Method
	// paths has one spelling of each path, the read's if there is one, under its shape.
	paths map[string]string
}

func newSurvey(d *Document) *survey {
	s := &survey{
		prefix: d.prefix(), byRoute: map[string]*discovery.Method{},
		posts: map[string][]*discovery.Method{}, paths: map[string]string{},
	}
	for _, m := range d.Methods {
		// Some descriptions tell methods of one path apart by a query or a fragment.
		if strings.ContainsAny(m.Path, "?#") {
			continue
		}
		route := shape(m.Path)
		s.byRoute[m.Verb+" "+route] = m
		if m.Verb == http.MethodGet || s.paths[route] == "" {
			s.paths[route] = m.Path
		}
		if m.Verb == http.MethodPost && !endsInParameter(route) && takesFields(m) && !strings.Contains(route, ":") {
			noun := nounOf(collectionOf(m))
			s.posts[noun] = append(s.posts[noun], m)
		}
	}
	return s
}

func (s *survey) method(verb, path string) *discovery.Method { return s.byRoute[verb+" "+shape(path)] }

func nounOf(path string) string { return api.Snake(identifier(singular(lastWord(path)))) }

// collectionOf returns the path of the collection that a POST adds to, as in things/create.
func collectionOf(post *discovery.Method) string {
	if slices.Contains([]string{"create", "new", "add"}, lastWord(post.Path)) && !endsInParameter(post.Path) {
		return parentOf(post.Path)
	}
	return post.Path
}

// takesFields reports whether a method's body is an object with fields, and not, say, a JSON Patch.
// A body that could not be read counts too, so that drafting reports why.
func takesFields(m *discovery.Method) bool {
	return m != nil && (hasFields(m.Request) || m.Fault != "" || m.Request != nil && m.Request.Fault != "")
}

func takesNothing(m *discovery.Method) bool { return m != nil && m.Request == nil && !m.OtherBody }

var (
	errNoRead   = errors.New("no GET returns it as JSON, at that path or in a list above it")
	errNoCreate = errors.New(`no method seems to create it from JSON; name one with --create "POST /path"`)
)

// complete fills in the methods that a collection lacks, given its path.
func (s *survey) complete(c *Collection) error {
	c.prefix, c.Path = s.prefix, strings.TrimPrefix(c.own, s.prefix)
	c.remove = cmp.Or(c.remove, s.method(http.MethodDelete, c.own))
	if err := s.findRead(c); err != nil {
		return err
	}
	if c.create == nil && c.isSingleton() {
		c.create = s.singletonCreate(c)
	} else if c.create == nil {
		c.create = s.itemCreate(c)
	}
	if c.create == nil {
		return errNoCreate
	}
	if err := c.findObject(); err != nil {
		return err
	}

	c.update = cmp.Or(c.update, s.updateAt(c.own, c))
	// The writes may all lie apart from the read, as under an administrator's path.
	if !c.isSingleton() && !c.createsInPlace() {
		beside := shape(collectionOf(c.create)) + "/{}"
		c.update = cmp.Or(c.update, s.updateAt(beside, c))
		c.remove = cmp.Or(c.remove, s.method(http.MethodDelete, beside))
	}
	c.Name = resourceName(lastWord(c.own), c.object.Name)
	switch parameters := pathParameters(c.own); {
	case c.isSingleton():
		c.Name = cmp.Or(typeName(lastWord(c.own)), c.Name) // one object may well be called settings
	case lastWord(c.own) == "" && !parameters[len(parameters)-1].isGeneric():
		c.Name = typeName(parameters[len(parameters)-1].name)
	}
	return nil
}

// findRead prefers a read that describes its answer, then a list, then any read.
func (s *survey) findRead(c *Collection) error {
	own := s.method(http.MethodGet, c.own)
	described := own != nil && hasFields(own.Response)
	if list := s.method(http.MethodGet, parentOf(c.own)); !described && !c.isSingleton() && list != nil {
		answers := own != nil && own.Response != nil && own.Response.Type != discovery.Array
		if c.list = findList(list.Response, lastWord(c.own)); c.list != nil && !answers {
			c.read, c.object = list, c.list.item
			return nil
		}
		c.list = nil
	}
	if own == nil || own.Response != nil && own.Response.Type != discovery.Object && own.Response.Type != discovery.Any {
		return errNoRead
	}
	c.read = own
	_, c.object = locate(cmp.Or(own.Response, &discovery.Schema{}), nil, nounOf(c.own))
	return nil
}

// findObject settles where the object is in a read, now that the create is known.
func (c *Collection) findObject() error {
	switch {
	case c.list != nil:
	case hasFields(c.read.Response):
		c.responseWrapper, c.object = locate(c.read.Response, c.create.Request, nounOf(c.own))
	case c.read.Response == nil && c.createsInPlace():
		return errNoRead // it only says whether the object exists
	case hasFields(c.create.Response):
		c.responseWrapper, c.object = locate(c.create.Response, c.create.Request, nounOf(c.own))
	case takesFields(c.create):
		c.responseWrapper, c.object = unwrap(c.create.Request, nil)
	default:
		return errNoRead
	}
	return nil
}

func (s *survey) updateAt(path string, c *Collection) *discovery.Method {
	patch, put, post := s.method(http.MethodPatch, path), s.method(http.MethodPut, path), s.method(http.MethodPost, path)
	switch {
	case takesFields(patch) && (!takesFields(put) || c.reach(patch) >= c.reach(put)):
		return patch
	case takesFields(put):
		return put
	case !takesFields(post):
		return nil
	}
	// A POST to an object may be an action, or a create that refuses to run twice.
	_, body := unwrap(post.Request, c.object)
	if overlap(body, c.object) > 0 && (post != c.create || !post.Creates) {
		return post
	}
	return nil
}

// reach counts the fields of a create that an update can change. Some APIs keep PATCH for a few.
func (c *Collection) reach(update *discovery.Method) int {
	_, created := unwrap(c.create.Request, c.object)
	_, body := unwrap(update.Request, c.object)
	return overlap(without(without(created, "name"), "id"), body)
}

// singletonCreate returns the write that sets an object with no name of its own, such as settings.
func (s *survey) singletonCreate(c *Collection) *discovery.Method {
	if s.paths[shape(c.own)+"/{}"] != "" && findList(c.read.Response, lastWord(c.own)) != nil {
		return nil
	}
	if parent := s.method(http.MethodGet, parentOf(c.own)); parent != nil && sameName(parent.Response, c.read.Response) {
		return nil // another view of the parent, such as its status
	}
	verbs := []string{http.MethodPatch, http.MethodPut, http.MethodPost}
	if c.remove != nil {
		slices.Reverse(verbs) // what can be deleted has to be made, which a PATCH does not do
	}
	for _, verb := range verbs {
		m := s.method(verb, c.own)
		if m == nil || !hasFields(m.Request) || !hasFields(c.read.Response) {
			continue
		}
		_, object := locate(c.read.Response, m.Request, nounOf(c.own))
		_, body := unwrap(m.Request, object)
		shared := overlap(body, object)
		// A POST here may add to a list or start an action, so it must look much like the object.
		alike := 2*shared > len(body.Properties) && s.paths[shape(c.own)+"/{}"] == ""
		if shared > 0 && (verb != http.MethodPost || alike) {
			return m
		}
	}
	return nil
}

// itemCreate returns the method that makes one object of a collection, or nil.
func (s *survey) itemCreate(c *Collection) *discovery.Method {
	toCollection := s.method(http.MethodPost, parentOf(c.own))
	post, put := s.method(http.MethodPost, c.own), s.method(http.MethodPut, c.own)
	changeable := c.remove != nil || put != nil || s.method(http.MethodPatch, c.own) != nil
	if c.list != nil && !changeable {
		return nil
	}
	if takesFields(post) && post.Creates && (toCollection == nil || !c.resembles(toCollection)) {
		return post
	}
	// An item of a list is found by what its create takes or returns.
	findable := c.list == nil || toCollection != nil && (c.resembles(toCollection) || hasFields(toCollection.Response))
	if takesFields(toCollection) && (findable || overlap(toCollection.Request, c.object) > 0) {
		return toCollection
	}
	if takesNothing(toCollection) && toCollection.Creates {
		return toCollection
	}
	// A PUT with no body makes something a member, and the object itself is made elsewhere.
	if takesNothing(put) && c.remove != nil {
		return put
	}
	if elsewhere := s.createsElsewhere(c); len(elsewhere) > 0 {
		c.otherCreates = elsewhere[1:]
		return elsewhere[0]
	}
	// A few APIs add to a collection with a PUT.
	if m := s.method(http.MethodPut, parentOf(c.own)); m != nil && put == nil && c.remove != nil && c.resembles(m) {
		return m
	}
	for _, m := range []*discovery.Method{post, put} {
		if !takesFields(m) && (!takesNothing(m) || c.remove == nil) {
			continue
		}
		// Without a 201, a write to an address that the server has numbered is an update.
		numbered := c.parameterType(m) == discovery.Integer && !takesNothing(m)
		onlyUpdates := numbered || toCollection != nil && toCollection.OtherBody || m == post && (put != nil || c.remove == nil)
		if m.Creates || !onlyUpdates {
			return m
		}
	}
	return nil
}

// resembles reports whether a method answers with the object, or takes mostly its fields.
func (c *Collection) resembles(m *discovery.Method) bool {
	_, body := unwrap(m.Request, c.object)
	_, answer := unwrap(m.Response, c.object)
	answers := sameName(answer, c.object) || 2*overlap(answer, c.object) > len(c.object.Properties)+1
	return hasFields(body) && (answers || 2*overlap(body, c.object) > len(body.Properties))
}

// createsElsewhere lists the POSTs under other paths that make the collection's objects, best first.
func (s *survey) createsElsewhere(c *Collection) (found []*discovery.Method) {
	own := pathParameters(c.own)
	for _, m := range s.posts[nounOf(c.own)] {
		_, body := unwrap(m.Request, c.object)
		// Each parent in the object's address must be known once the object is made.
		unknown := func(p pathParameter) bool {
			return !slices.ContainsFunc(pathParameters(m.Path), p.same) && parentKey(views{read: c.object, create: body}, p) == ""
		}
		if c.resembles(m) && !slices.ContainsFunc(own[:len(own)-1], unknown) {
			found = append(found, m)
		}
	}
	slices.SortStableFunc(found, func(a, b *discovery.Method) int {
		return cmp.Or(
			compareFlags(a.Deprecated, b.Deprecated),
			sharedSegments(b.Path, c.own)-sharedSegments(a.Path, c.own),
			strings.Count(a.Path, "{")-strings.Count(b.Path, "{"),
			len(a.Path)-len(b.Path),
		)
	})
	return found
}

// compareFlags sorts false before true.
func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
