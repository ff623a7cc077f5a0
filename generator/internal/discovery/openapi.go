package discovery

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

var isSwagger = regexp.MustCompile(`(?m)(^|")swagger"?\s*:\s*["']?2`)

// parseOpenAPI reads JSON or YAML. It follows no reference to another file or host.
func parseOpenAPI(data []byte) (*API, error) {
	doc, err := openapi3.NewLoader().LoadFromData(quoteTexts(data))
	if outside, ok := errors.AsType[*openapi3.DisallowedExternalRefError](err); ok {
		return nil, fmt.Errorf("the document refers to %s, and tfloom reads no other file or host; bundle it into one file first", outside.Ref)
	}
	switch {
	case (err != nil || doc.OpenAPI == "") && isSwagger.Match(data):
		return nil, errors.New("this is Swagger 2; convert it to OpenAPI 3 first")
	case err != nil:
		return nil, fmt.Errorf("this is neither a discovery document nor valid OpenAPI 3: %w", err)
	case !strings.HasPrefix(doc.OpenAPI, "3") || doc.Paths == nil:
		return nil, errors.New("this is neither a discovery document nor OpenAPI 3: it lacks the key openapi or paths")
	}
	return fromOpenAPI(doc), nil
}

func fromOpenAPI(doc *openapi3.T) *API {
	api := &API{BaseURL: serverURL(doc.Servers), Schemas: map[string]*Schema{}, Parameters: map[string]*Parameter{}}
	if doc.Info != nil {
		api.Title, api.Description, api.Version = doc.Info.Title, doc.Info.Description, doc.Info.Version
	}
	r := openAPIReader{api: api, read: map[*openapi3.Schema]*Schema{}}
	for _, path := range slices.Sorted(maps.Keys(doc.Paths.Map())) {
		item := doc.Paths.Value(path)
		if item == nil {
			continue
		}
		for verb, op := range item.Operations() {
			api.Methods = append(api.Methods, r.method(verb, path, item, op))
		}
	}
	slices.SortFunc(api.Methods, func(a, b *Method) int { return strings.Compare(a.ID, b.ID) })
	return api
}

// serverURL takes the first server. An address without a host gets a placeholder for one.
func serverURL(servers openapi3.Servers) string {
	address := "/"
	if len(servers) > 0 && servers[0] != nil {
		address = servers[0].URL
		for name, variable := range servers[0].Variables {
			if variable != nil {
				address = strings.ReplaceAll(address, "{"+name+"}", variable.Default)
			}
		}
	}
	if !strings.Contains(address, "://") {
		address = "https://api.example.com/" + strings.TrimPrefix(address, "/")
	}
	return strings.TrimSuffix(address, "/") + "/"
}

type openAPIReader struct {
	api  *API
	read map[*openapi3.Schema]*Schema
}

func (r openAPIReader) method(verb, path string, item *openapi3.PathItem, op *openapi3.Operation) *Method {
	m := &Method{
		ID: path + " " + verb, Verb: verb, Path: strings.TrimPrefix(path, "/"),
		Description: cmp.Or(op.Description, op.Summary), Query: map[string]*Parameter{},
	}
	for _, ref := range slices.Concat(item.Parameters, op.Parameters) {
		if ref == nil || ref.Value == nil || ref.Value.In != openapi3.ParameterInQuery {
			continue
		}
		schema := *cmp.Or(r.schema(ref.Value.Schema), &Schema{Type: String})
		schema.Description = cmp.Or(ref.Value.Description, schema.Description)
		m.Query[ref.Value.Name] = &Parameter{Schema: &schema, Required: ref.Value.Required, Repeated: schema.Type == Array}
	}
	if op.RequestBody != nil && op.RequestBody.Value != nil {
		m.Request = r.json(op.RequestBody.Value.Content)
	}
	for _, status := range []int{http.StatusOK, http.StatusCreated, http.StatusAccepted} {
		if op.Responses == nil || m.Response != nil {
			break
		}
		if response := op.Responses.Status(status); response != nil && response.Value != nil {
			m.Response = r.json(response.Value.Content)
		}
	}
	return m
}

func (r openAPIReader) json(content openapi3.Content) *Schema {
	for _, mediaType := range slices.Sorted(maps.Keys(content)) {
		if (strings.Contains(mediaType, "json") || mediaType == "*/*") && content[mediaType] != nil {
			return r.schema(content[mediaType].Schema)
		}
	}
	return nil
}

// schema reads each schema once, so that those which hold themselves end.
func (r openAPIReader) schema(ref *openapi3.SchemaRef) *Schema {
	if ref == nil || ref.Value == nil {
		return nil
	}
	if s := r.read[ref.Value]; s != nil {
		return s
	}
	s := &Schema{Name: ref.Ref[strings.LastIndexByte(ref.Ref, '/')+1:], Properties: map[string]*Schema{}}
	r.read[ref.Value] = s
	parts, choices := flattenParts(ref.Value, map[*openapi3.Schema]bool{})
	// What describes the value itself comes first: a property that refers back takes a copy of it.
	for _, part := range parts {
		s.describe(part)
	}
	for _, choice := range choices {
		if kind := typeOf(choice); s.Type == "" {
			s.Type = kind
		} else if kind != "" && kind != s.Type {
			s.Type = Any
		}
	}
	s.Type = cmp.Or(s.Type, Any)
	if s.Name != "" {
		r.api.Schemas[s.Name] = s
	}
	for _, part := range slices.Concat(parts, choices) {
		r.addMembers(s, part)
	}
	for _, part := range parts {
		for _, name := range part.Required {
			if property := s.Properties[name]; property != nil {
				property.Required = true
			}
		}
	}
	if s.Type == Array && s.Items == nil {
		s.Items = &Schema{Type: Any}
	}
	if s.Type == Object && len(s.Properties) == 0 && s.Values == nil {
		s.Values = &Schema{Type: Any}
	}
	return s
}

// flattenParts lists a schema with everything in its allOf, and the choices of oneOf and anyOf.
func flattenParts(s *openapi3.Schema, seen map[*openapi3.Schema]bool) (parts, choices []*openapi3.Schema) {
	if s == nil || seen[s] {
		return nil, nil
	}
	seen[s], parts = true, []*openapi3.Schema{s}
	options := slices.DeleteFunc(slices.Concat(s.OneOf, s.AnyOf), func(ref *openapi3.SchemaRef) bool {
		return ref == nil || ref.Value == nil || ref.Value.Type.Is(openapi3.TypeNull)
	})
	for i, ref := range slices.Concat(s.AllOf, options) {
		if ref == nil {
			continue
		}
		inner, innerChoices := flattenParts(ref.Value, seen)
		if choices = append(choices, innerChoices...); i < len(s.AllOf) || len(options) == 1 {
			parts = append(parts, inner...)
		} else {
			choices = append(choices, inner...)
		}
	}
	return parts, choices
}

func typeOf(s *openapi3.Schema) string {
	types := slices.DeleteFunc(slices.Clone(s.Type.Slice()), func(t string) bool { return t == openapi3.TypeNull })
	switch {
	case len(types) == 1:
		return types[0]
	case len(types) > 1:
		return Any
	case len(s.Properties) > 0:
		return Object
	case s.Items != nil:
		return Array
	}
	return ""
}

func (s *Schema) describe(part *openapi3.Schema) {
	s.Type, s.Format, s.Pattern = cmp.Or(s.Type, typeOf(part)), cmp.Or(s.Format, part.Format), cmp.Or(s.Pattern, part.Pattern)
	s.Description = cmp.Or(s.Description, part.Description)
	s.ReadOnly, s.WriteOnly, s.Deprecated = s.ReadOnly || part.ReadOnly, s.WriteOnly || part.WriteOnly, s.Deprecated || part.Deprecated
	for _, value := range part.Enum {
		if text, ok := value.(string); ok && !slices.Contains(s.Enum, text) {
			s.Type, s.Enum = cmp.Or(s.Type, String), append(s.Enum, text)
		}
	}
}

func (r openAPIReader) addMembers(s *Schema, part *openapi3.Schema) {
	s.Items = cmp.Or(s.Items, r.schema(part.Items))
	s.Values = cmp.Or(s.Values, r.schema(part.AdditionalProperties.Schema))
	for _, name := range slices.Sorted(maps.Keys(part.Properties)) {
		if inner := r.schema(part.Properties[name]); inner != nil && s.Properties[name] == nil {
			// Whether it is required belongs to this use of it.
			s.Properties[name] = new(*inner)
		}
	}
}
