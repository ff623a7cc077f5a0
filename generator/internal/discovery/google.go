package discovery

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

type googleDocument struct {
	DiscoveryVersion                  string
	Name, Version, Title, Description string
	Revision, RootURL, ServicePath    string
	Auth                              struct {
		OAuth2 struct{ Scopes map[string]any }
	}
	Parameters map[string]googleSchema
	Schemas    map[string]googleSchema
	googleResource
}

type googleResource struct {
	Methods   map[string]googleMethod
	Resources map[string]googleResource
}

type googleMethod struct {
	ID, Description, HTTPMethod, Path, FlatPath string
	Parameters                                  map[string]googleSchema
	Request, Response                           *googleSchema
}

type googleSchema struct {
	Ref                                          string `json:"$ref"`
	Type, Format, Description, Pattern, Location string
	Enum                                         []string
	Properties                                   map[string]googleSchema
	AdditionalProperties, Items                  *googleSchema
	ReadOnly, Required, Repeated, Deprecated     bool
	Annotations                                  struct{ Required []string }
}

var errNotGoogle = errors.New("not a discovery document")

// parseGoogle gives errNotGoogle for a document of another kind. Only the top level tells: either
// kind may describe a field that is named like the other's keys.
func parseGoogle(data []byte) (*API, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) || !bytes.Contains(data, []byte(`"discoveryVersion"`)) {
		return nil, errNotGoogle
	}
	var doc googleDocument
	err := json.Unmarshal(data, &doc)
	switch _, broken := errors.AsType[*json.SyntaxError](err); {
	case doc.DiscoveryVersion == "" && !broken:
		return nil, errNotGoogle
	case err != nil:
		return nil, fmt.Errorf("not a discovery document: %w", err)
	case doc.RootURL == "":
		return nil, errors.New("not a discovery document: it lacks rootUrl")
	}
	r := googleReader{doc: &doc, api: &API{
		Name: doc.Name, Version: doc.Version, Title: doc.Title, Description: doc.Description, BaseURL: doc.RootURL + doc.ServicePath,
		Google: true, Revision: doc.Revision, Scopes: slices.Sorted(maps.Keys(doc.Auth.OAuth2.Scopes)), Schemas: map[string]*Schema{},
	}}
	for name := range doc.Schemas {
		r.named(name)
	}
	r.api.Parameters = r.query(doc.Parameters)
	r.methods(doc.googleResource)
	slices.SortFunc(r.api.Methods, func(a, b *Method) int { return strings.Compare(a.ID, b.ID) })
	for _, link := range r.links {
		target := r.api.Schemas[link.Name]
		link.Type, link.Format, link.Enum = target.Type, target.Format, target.Enum
		link.Properties, link.Values, link.Items = target.Properties, target.Values, target.Items
		link.Description = cmp.Or(link.Description, target.Description)
	}
	return r.api, r.err
}

type googleReader struct {
	doc *googleDocument
	api *API
	// links are the references, which take their targets' shapes once all are read.
	links []*Schema
	err   error
}

func (r *googleReader) named(name string) {
	raw := r.doc.Schemas[name]
	raw.Ref = ""
	r.api.Schemas[name] = r.schema(&raw)
	r.api.Schemas[name].Name = name
}

var googleFormats = map[string]string{"google-datetime": "date-time", "google-duration": "duration", "google-fieldmask": "field-mask"}

// behaviours are the words that start a description, as in "Output only. Immutable. The name."
var behaviours = regexp.MustCompile(`(?i)^(?:(?:required|optional|output only|input only|immutable|identifier)\.\s*|\[(?:output|input)[ -]only\]\s*)*`)

// Prose returns the description without the words that mark the value as required, an output and so on.
func (s *Schema) Prose() string {
	return strings.TrimSpace(behaviours.ReplaceAllString(s.Description, ""))
}

func (r *googleReader) schema(raw *googleSchema) *Schema {
	if raw == nil {
		return nil
	}
	words := strings.ReplaceAll(strings.ToLower(behaviours.FindString(raw.Description)), "-", " ")
	s := &Schema{
		Name: raw.Ref, Type: raw.Type, Format: cmp.Or(googleFormats[raw.Format], raw.Format), Description: raw.Description,
		Pattern: raw.Pattern, Enum: raw.Enum, Values: r.schema(raw.AdditionalProperties), Items: r.schema(raw.Items),
		ReadOnly: raw.ReadOnly || strings.Contains(words, "output only"), WriteOnly: strings.Contains(words, "input only"),
		Required:  strings.Contains(words, "required") || len(raw.Annotations.Required) > 0,
		Immutable: strings.Contains(words, "immutable"), Deprecated: raw.Deprecated,
	}
	if _, known := r.doc.Schemas[raw.Ref]; known {
		r.links = append(r.links, s)
	} else if raw.Ref != "" {
		r.err = fmt.Errorf("the schema %s is referred to but not defined", raw.Ref)
	}
	if raw.Properties != nil {
		s.Properties = make(map[string]*Schema, len(raw.Properties))
	}
	for name, property := range raw.Properties {
		s.Properties[name] = r.schema(&property)
	}
	return s
}

func (r *googleReader) query(parameters map[string]googleSchema) map[string]*Parameter {
	query := map[string]*Parameter{}
	for name, p := range parameters {
		if p.Location == "query" {
			query[name] = &Parameter{Schema: r.schema(&p), Required: p.Required, Repeated: p.Repeated}
		}
	}
	return query
}

func (r *googleReader) methods(resource googleResource) {
	for _, m := range resource.Methods {
		r.api.Methods = append(r.api.Methods, &Method{
			ID: m.ID, Description: m.Description, Verb: m.HTTPMethod, Path: googlePath(m),
			Query: r.query(m.Parameters), Request: r.schema(m.Request), Response: r.schema(m.Response),
		})
	}
	for _, inner := range resource.Resources {
		r.methods(inner)
	}
}

// googlePath takes the flat path, which spells out the collections. It shows a value of several
// segments as one, so the parameter's pattern says where that is.
func googlePath(m googleMethod) string {
	path := cmp.Or(m.FlatPath, m.Path)
	for name, p := range m.Parameters {
		open := p.Pattern == "" || strings.HasSuffix(p.Pattern, ".*$") || strings.HasSuffix(p.Pattern, ".+$")
		if _, after, found := strings.Cut(m.Path, "{+"+name+"}"); found && open && strings.HasSuffix(path, "}"+after) {
			last := strings.LastIndexByte(strings.TrimSuffix(path, after), '{') + 1
			path = path[:last] + "+" + strings.TrimPrefix(path[last:], "+")
		}
	}
	return path
}
