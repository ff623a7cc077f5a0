package discovery

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// PlaceholderHost stands in for the host of a description that names none.
const PlaceholderHost = "api.example.com"

// openAPIReader reads Swagger 2 and OpenAPI 3, which differ in little that matters here. It walks
// the document itself: the validating loaders refuse a whole document for one fault, and most
// published ones have a few.
type openAPIReader struct {
	root node
	api  *API
	// read has each schema that has been begun, so that those which hold themselves end.
	read   map[uintptr]*Schema
	uses   []use
	faults map[string]bool
}

// parseOpenAPI reads JSON or YAML. It follows no reference to another file or host.
func parseOpenAPI(data []byte) (*API, error) {
	const neither = "this is neither a discovery document nor Swagger 2 or OpenAPI 3"
	root, err := parseTree(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", neither, err)
	}
	if !strings.HasPrefix(root.text("openapi"), "3") && !strings.HasPrefix(root.text("swagger"), "2") {
		return nil, errors.New(neither + ": it lacks the key openapi or swagger, with such a version")
	}
	paths := root.child("paths")
	if paths == nil {
		return nil, errors.New("the document has no paths")
	}

	info := root.child("info")
	r := &openAPIReader{root: root, read: map[uintptr]*Schema{}, faults: map[string]bool{}, api: &API{
		Title: info.text("title"), Description: info.text("description"), Version: info.text("version"),
		BaseURL: baseURL(root), Schemas: map[string]*Schema{}, Parameters: map[string]*Parameter{},
	}}
	for _, path := range paths.keys() {
		if strings.HasPrefix(path, "x-") {
			continue
		}
		item := r.resolve(paths.child(path), &Method{})
		for _, verb := range []string{"get", "put", "post", "patch", "delete", "head", "options"} {
			if op := item.child(verb); op != nil {
				r.api.Methods = append(r.api.Methods, r.method(strings.ToUpper(verb), path, item, op))
			}
		}
	}
	r.finishUses()
	r.api.Faults = slices.Sorted(maps.Keys(r.faults))
	slices.SortFunc(r.api.Methods, func(a, b *Method) int { return strings.Compare(a.ID, b.ID) })
	return r.api, nil
}

// baseURL takes OpenAPI's first server, or Swagger's host and basePath.
func baseURL(root node) string {
	address := root.text("basePath")
	if host := root.text("host"); host != "" {
		address = "//" + host + "/" + strings.TrimPrefix(address, "/")
		if schemes := root.texts("schemes"); slices.Contains(schemes, "http") && !slices.Contains(schemes, "https") {
			address = "http:" + address
		}
	}
	if servers := root.children("servers"); len(servers) > 0 {
		address = servers[0].text("url")
		variables := servers[0].child("variables")
		for _, name := range variables.keys() {
			address = strings.ReplaceAll(address, "{"+name+"}", variables.child(name).text("default"))
		}
	}
	switch {
	case strings.HasPrefix(address, "//"):
		address = "https:" + address
	case !strings.Contains(address, "://"):
		address = "https://" + PlaceholderHost + "/" + strings.TrimLeft(address, "./")
	}
	return strings.TrimSuffix(address, "/") + "/"
}

// target returns what a $ref points to. The document's faults gain one if it points to nothing.
func (r *openAPIReader) target(ref string) (found node, fault string) {
	pointer, local := strings.CutPrefix(ref, "#/")
	if !local {
		return nil, r.fault("the document refers to %s, and tfloom reads no other file or host; bundle it into one file first", ref)
	}
	if unescaped, err := url.PathUnescape(pointer); err == nil {
		pointer = unescaped
	}
	var at any = map[string]any(r.root)
	for step := range strings.SplitSeq(pointer, "/") {
		items, _ := at.([]any)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			at = items[i]
		} else {
			at = asNode(at)[strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")]
		}
	}
	if asNode(at) == nil {
		return nil, r.fault("%s is referred to but not defined", ref)
	}
	return asNode(at), ""
}

func (r *openAPIReader) fault(format, ref string) string {
	fault := fmt.Sprintf(format, ref)
	r.faults[fault] = true
	return fault
}

// longestChain limits how many references may lead one to the next, which also ends a circle.
const longestChain = 100

const circular = "%s leads only to more references"

// resolve follows the references of a shared path, parameter, body or response of a method.
func (r *openAPIReader) resolve(n node, m *Method) node {
	for steps := 0; n.text("$ref") != ""; steps++ {
		ref := n.text("$ref")
		var fault string
		if n, fault = r.target(ref); steps > longestChain {
			n, fault = nil, r.fault(circular, ref)
		}
		m.Fault = cmp.Or(m.Fault, fault)
	}
	return n
}

func (r *openAPIReader) method(verb, path string, item, op node) *Method {
	responses := op.child("responses")
	m := &Method{
		ID: path + " " + verb, Verb: verb, Path: strings.TrimPrefix(path, "/"),
		Description: cmp.Or(op.text("description"), op.text("summary")),
		Query:       map[string]*Parameter{}, InPath: map[string]*Schema{},
		Deprecated: op.flag("deprecated"), Creates: responses["201"] != nil,
	}
	for _, parameter := range slices.Concat(item.children("parameters"), op.children("parameters")) {
		r.addParameter(m, r.resolve(parameter, m))
	}
	if content := r.resolve(op.child("requestBody"), m).child("content"); len(content) > 0 {
		m.Request = r.json(content)
		m.OtherBody = !slices.ContainsFunc(content.keys(), isJSON)
	}
	for _, status := range []string{"200", "201", "202", "2XX", "2xx"} {
		if m.Response == nil {
			m.Response = r.response(responses.child(status), m)
		}
	}
	// A default beside another answer describes the errors.
	if len(responses) == 1 && m.Response == nil {
		m.Response = r.response(responses.child("default"), m)
	}
	return m
}

func (r *openAPIReader) response(response node, m *Method) *Schema {
	response = r.resolve(response, m)
	return cmp.Or(r.schema(response.child("schema")), r.json(response.child("content")))
}

func (r *openAPIReader) addParameter(m *Method, parameter node) {
	// Swagger has the type in the parameter itself.
	typed := parameter
	if inner := parameter.child("schema"); inner != nil {
		typed = inner
	}
	switch name := parameter.text("name"); parameter.text("in") {
	case "body":
		m.Request = r.schema(typed)
	case "formData":
		m.OtherBody = true
	case "path":
		m.InPath[name] = r.schema(typed)
	case "query":
		schema := r.schema(typed)
		schema.Description = cmp.Or(parameter.text("description"), schema.Description)
		if schema.Type == Any && parameter["schema"] == nil {
			schema.Type = String
		}
		m.Query[name] = &Parameter{Schema: schema, Required: parameter.flag("required"), Repeated: schema.Type == Array}
	}
}

func isJSON(mediaType string) bool { return strings.Contains(mediaType, "json") || mediaType == "*/*" }

// json returns the schema of plain JSON, or else of the first kind of JSON.
func (r *openAPIReader) json(content node) *Schema {
	for _, mediaType := range append([]string{"application/json"}, content.keys()...) {
		if schema := content.child(mediaType).child("schema"); schema != nil && isJSON(mediaType) {
			return r.schema(schema)
		}
	}
	return nil
}
