package cai2hcl

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// form is a definition with its table adjusted for the two shapes that an asset's data comes in.
type form struct {
	*cai.Definition
	// response reads an object from the server, and request one that was made from a plan.
	response, request func() *mapping.Resource
}

// formsOf returns the forms of each asset type. The shortest Terraform type comes first: it is the
// one for the object itself, where others manage a part of it.
func formsOf(registry cai.Registry) map[string][]*form {
	types := registry.Types()
	slices.SortStableFunc(types, func(a, b string) int { return len(a) - len(b) })
	forms := map[string][]*form{}
	for _, name := range types {
		d := registry[name]
		table := func(request bool) func() *mapping.Resource {
			return sync.OnceValue(func() *mapping.Resource {
				copied := *d.Mapping
				copied.Fields = readable(copied.Fields, request)
				return &copied
			})
		}
		forms[d.AssetType()] = append(forms[d.AssetType()], &form{d, table(false), table(true)})
	}
	return forms
}

// readable copies a table so that reading by it tells an absent value from a zero, and finds all
// that a configuration needs.
func readable(fields mapping.Fields, request bool) mapping.Fields {
	copies := make(mapping.Fields, len(fields))
	for i, f := range fields {
		c := *f
		c.Nullable, c.CreateOnly = true, false
		aliased := func(other *mapping.Field) bool { return other.API == f.API && !other.NoRead && !other.Output }
		c.NoRead = f.NoRead && (f.NoWrite || !request && !f.Required || slices.ContainsFunc(fields, aliased))
		c.KeepEmpty = f.KeepEmpty || f.Kind == mapping.Block && f.ServerDefault == nil
		if request {
			c.ServerDefault = nil // an import hides more than what is exactly the default
		}
		c.Fields, copies[i] = readable(f.Fields, request), &c
	}
	return copies
}

// locationWords makes names comparable: the inventory may say zones where an API says locations.
var locationWords = strings.NewReplacer("/zones/", "/locations/", "/regions/", "/locations/")

// spellings are ever looser ways to match a name against a template.
var spellings = []func(template, name string) (string, string){
	func(template, name string) (string, string) { return template, name },
	func(template, name string) (string, string) {
		return locationWords.Replace(template), locationWords.Replace(name)
	},
	func(template, name string) (string, string) {
		return mapping.EscapedPlaceholders(template), name // each value may have several segments
	},
}

func (r *resource) path() string {
	_, path, _ := strings.Cut(strings.TrimPrefix(r.asset.name, "//"), "/")
	return path
}

// match returns the form whose name template fits a path, and the attributes that the path gives.
func match(forms []*form, path string) (*form, mapping.Object) {
	for _, spell := range spellings {
		for _, f := range forms {
			template, name := spell(f.Name, path)
			if named, err := f.Mapping.ParseID([]string{template}, name); err == nil {
				cai.UnescapeParts(f.Name, named)
				return f, named
			}
		}
	}
	return nil, nil
}

// identify picks the form of the asset's object.
func (r *resource) identify(forms []*form) {
	forms = slices.DeleteFunc(slices.Clone(forms), func(f *form) bool { return f.IAM != nil })
	switch {
	case r.asset.object == nil && r.asset.policy != nil:
	case len(forms) == 0:
		r.notef("not converted: the asset type %s is not supported", r.asset.assetType)
	case r.asset.object == nil:
		r.notef("not converted: the asset has no resource; export with the content type RESOURCE")
	default:
		r.form, r.named = match(forms, r.path())
		if r.form != nil {
			r.addParents(r.path())
		} else {
			r.notef("not converted: the name is not like //%s/%s", forms[0].Service.Host, forms[0].Name)
		}
	}
}

// addParents finds the attributes that the name template leaves to one placeholder, or leaves out.
func (r *resource) addParents(path string) {
	if r.Collection != "" {
		parents, _ := r.Mapping.ParseID([]string{mapping.EscapedPlaceholders(r.Collection + "/{{-}}")}, path) // a name that does not fit adds nothing
		maps.Copy(r.named, parents)
	}
	_, project, _ := strings.Cut(r.asset.parent, "/projects/")
	if r.named["project"] == nil && project != "" && r.Mapping.Fields.Named("project") != nil {
		r.named["project"] = project
	}
}

// read returns the attributes that the data holds, or nil if there is nothing to convert. Data that
// holds an output comes from the server. Any other is taken to be a request.
func (r *resource) read(data mapping.Object) (s *mapping.Scope, fromServer bool, err error) {
	fromServer = slices.ContainsFunc(r.Mapping.Fields, func(f *mapping.Field) bool {
		return f.Output && !f.Echo && !f.OwnKeys && f.ReadPath() != "" && !mapping.IsEmpty(mapping.Dig(data, f.ReadPath()))
	})
	table := r.request()
	if fromServer {
		table = r.response()
	}
	s, err = r.flatten(table, data, fromServer)
	if err != nil && !fromServer {
		// A field that the provider never reads may have a hook one way and none back.
		s, err = r.flatten(r.response(), data, fromServer)
	}
	if errors.Is(err, errGone) {
		r.notef("not converted: %v", err)
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	if !fromServer && s.Resource.Decoder != nil {
		r.dropInvented(s, data)
	}
	return s, fromServer, nil
}

var errGone = errors.New("the provider takes the object to be gone")

// decode returns a copy of the data in the form that the table reads.
func (r *resource) decode(s *mapping.Scope, data mapping.Object, fromServer bool) (mapping.Object, error) {
	if decode := s.Resource.Decoder; decode != nil {
		decoded, err := decode(s, mapping.AsObject(mapping.Known(data)))
		switch {
		case err == nil && decoded != nil:
			data = decoded
		case fromServer:
			return nil, cmp.Or(err, errGone)
		}
	}
	if !fromServer {
		data = mapping.AsObject(mapping.Known(data))
		asResponse(r.Mapping.Fields, data)
	}
	return data, nil
}

// flatten reads the data and the name by one of the form's tables.
func (r *resource) flatten(table *mapping.Resource, data mapping.Object, fromServer bool) (*mapping.Scope, error) {
	s := table.Scope(gcp.NewSettings(), maps.Clone(r.named))
	data, err := r.decode(s, data, fromServer)
	if err != nil {
		return nil, err
	}
	if s.Attrs, err = s.Flatten(data); err != nil {
		return nil, err
	}
	for name, v := range r.named {
		if mapping.IsEmpty(s.Attrs[name]) || gcp.IsLocation(name) {
			s.Attrs[name] = v
		}
	}
	return s, nil
}

// valueAt returns the JSON at a field's path.
func valueAt(data mapping.Object, path string) any {
	if path == mapping.Inline {
		return data
	}
	return mapping.Dig(data, path)
}

// blocksIn returns the objects in the JSON of a field that holds other fields.
func blocksIn(f *mapping.Field, v any) (blocks []mapping.Object) {
	items := mapping.Items(v)
	switch {
	case !f.Kind.Nested():
		return nil
	case f.Kind == mapping.NamedBlocks:
		items = slices.Collect(maps.Values(mapping.AsObject(v)))
	case items == nil:
		items = []any{v}
	}
	for _, item := range items {
		if block := mapping.AsObject(item); block != nil {
			blocks = append(blocks, block)
		}
	}
	return blocks
}
