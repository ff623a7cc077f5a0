package contract

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// match is a method that a path template can address.
type match struct {
	*discovery.Method
	template string
	// paths says what the template's placeholders then stand for, as Review.Paths does.
	paths map[string]string
}

// versionOnly matches the start of a path that holds an API's version, or nothing.
var versionOnly = regexp.MustCompile(`^(v\d\w*/)?$`)

// leadingPlaceholder splits a template around a placeholder that no collection comes before, and that
// may therefore stand for a whole path. The name is empty if there is no such placeholder.
func leadingPlaceholder(template string) (version, name, rest string) {
	names := mapping.Placeholders(template)
	if len(names) == 0 {
		return "", "", ""
	}
	version, rest, found := strings.Cut(template, mapping.Piece{Name: names[0]}.String())
	if !found || !versionOnly.MatchString(version) {
		return "", "", ""
	}
	return version, names[0], rest
}

// method finds the method at a path template, and reports it if there is none.
func (v *Review) method(verb, template string, pos api.Pos) *discovery.Method {
	if found := v.matches(verb, template); len(found) > 0 {
		v.Paths = found[0].paths
		v.query(found[0].Method, template, pos)
		return found[0].Method
	}
	template = pathOf(template)
	anyValues := mapping.FillAll(template, "{+value}")
	v.missingMethods = append(v.missingMethods, &discovery.Method{Verb: verb, Path: anyValues})
	v.add(Problem{Pos: pos, Absent: true}, "the API has no method at %s %s", verb, v.contract.BasePath+template)
	return nil
}

// query checks the names in a template's query.
func (v *Review) query(m *discovery.Method, template string, pos api.Pos) {
	_, query, _ := strings.Cut(template, "?")
	for pair := range strings.SplitSeq(query, "&") {
		if name, _, _ := strings.Cut(pair, "="); name != "" && len(mapping.Placeholders(name)) == 0 {
			v.parameter(nil, m, name, pos)
		}
	}
}

func (v *Review) parameter(f *model.Field, m *discovery.Method, name string, pos api.Pos) {
	if v.contract.parameter(m, name) == nil {
		v.missingNames = append(v.missingNames, "?"+name)
		v.add(Problem{Field: f, Pos: pos, Absent: true}, "%s has no query parameter %q%s", m.ID, name, suggest(name, m.Query))
	}
}

// write is method for a request that may answer with an operation.
func (v *Review) write(to lifecycle.Endpoint, waits bool, pos api.Pos) *discovery.Method {
	m := v.method(to.Method, to.Path, pos)
	if m != nil {
		v.wait(match{m, pathOf(to.Path), v.Paths}, waits)
	}
	return m
}

func pathOf(template string) string {
	path, _, _ := strings.Cut(template, "?")
	return strings.TrimSuffix(path, "/")
}

// starred puts the paths that are known into a template, and * for every other value.
func starred(template string, paths map[string]string) string {
	return mapping.Rewrite(pathOf(template), func(p mapping.Piece) string {
		if paths[p.Name] == "" || p.Escaped {
			return "*"
		}
		return paths[p.Name]
	})
}

// matches lists the methods at a template. One that starts with a placeholder, as {{parent}}/things
// does, may have several: those are kept whose bodies have most of the resource's fields.
func (v *Review) matches(verb, template string) []match {
	template = pathOf(template)
	choices := []map[string]string{v.Paths}
	if version, name, rest := leadingPlaceholder(template); name != "" && v.Paths[name] == "" {
		for _, start := range v.starts(verb, version, name, starred(rest, v.Paths)) {
			paths := maps.Clone(v.Paths)
			paths[name] = start
			choices = append(choices, paths)
		}
	}
	var found []match
	best := 0
	for _, paths := range choices {
		m := v.contract.Method(verb, starred(template, paths))
		if m == nil || len(paths) > len(v.Paths) && !spellsOut(m, template) {
			continue
		}
		fit := max(keysIn(m.Request, v.resource), keysIn(m.Response, v.resource))
		if fit > best {
			found, best = nil, fit
		}
		if fit == best {
			found = append(found, match{m, template, paths})
		}
	}
	return found
}

// spellsOut reports whether a method's path has the last collection of a template. Under a parent that
// is only a guess, a parameter in its place would take anything.
func spellsOut(m *discovery.Method, template string) bool {
	words := strings.FieldsFunc(mapping.FillAll(template, ""), func(c rune) bool { return c == '/' || c == ':' })
	return len(words) == 0 || strings.Contains(m.Path, words[len(words)-1])
}

// elsewhere reports whether this version of the API reads the resource at another address, so that
// the definition's is a mistake and not news.
func (v *Review) elsewhere() bool {
	c, r := v.contract, v.resource
	version := upToVersion.FindString("/" + strings.TrimPrefix(c.BasePath, "/") + r.Table.Create.Path)
	return slices.ContainsFunc(c.API.Methods, func(m *discovery.Method) bool {
		alike := m.Response != nil && strings.HasSuffix(m.Response.Name, r.Name) && 2*keysIn(m.Response, r) > len(topKeys(r))
		return alike && m.Verb == http.MethodGet && strings.HasPrefix("/"+c.API.BasePath()+m.Path, version)
	})
}

// starts lists the paths that a leading placeholder may stand for, between a version and the rest.
func (v *Review) starts(verb, version, name, rest string) (paths []string) {
	create := v.resource.Table.Create.Path
	if f := model.Named(v.resource.Fields, name); f != nil && !slices.Contains(mapping.Placeholders(pathOf(create)), name) {
		// The server's name for an object is its path in the collection.
		own := strings.TrimPrefix(starred(create, v.Paths), version) + "/*"
		if v.contract.Method(verb, version+own+rest) != nil {
			return []string{own}
		}
	}
	c := v.contract
	base := strings.TrimPrefix(strings.TrimPrefix(c.BasePath, "/")+version, c.API.BasePath())
	for _, m := range c.API.Methods {
		path, under := strings.CutPrefix(m.Path, base)
		if m.Verb != verb || !under {
			continue
		}
		segments := strings.Split(discovery.Placeholder.ReplaceAllString(path, "*"), "/")
		kept := max(len(segments)-strings.Count(rest, "/"), 0)
		start, _, _ := strings.Cut(strings.Join(segments[:kept], "/"), ":")
		if strings.Contains(start, "*") && !slices.Contains(paths, start) {
			paths = append(paths, start)
		}
	}
	return paths
}
