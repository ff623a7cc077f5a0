package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Edit is a file with a field added.
type Edit struct {
	File string
	Data []byte
	// Line is where Added starts.
	Line  int
	Added string
}

// objectOf returns the schema that a resource is read with, or nil if the API has no such read.
func (d *Document) objectOf(r *model.Resource) *discovery.Schema {
	for _, v := range r.Product.Def.Versions {
		if read := d.method(r.Table.Read.Method, v.BaseURL, r.Table.Read.Path); read != nil && read.Response != nil {
			path := r.Table.ResponseWrapper
			if r.Table.Nested != nil {
				path = strings.TrimPrefix(path+"."+r.Table.Nested.Path, ".")
			}
			if path == "" {
				return read.Response
			}
			return read.Response.At(path).Item()
		}
	}
	return nil
}

// Field adds one field of the API to a definition. path is dotted, in the API's names or
// Terraform's. Blocks on the way that the definition lacks are added with only that field in them.
func Field(source Source, r *model.Resource, path string) (*Edit, error) {
	object := source.newest().objectOf(r)
	if object == nil {
		return nil, fmt.Errorf("the API's description has no %s %s, which reads %s", r.Table.Read.Method, r.Table.Read.Path, r.Name)
	}
	v := views{read: object, create: object}
	if source.Beta != nil && r.MinVersion == "" {
		v.ga = source.GA.objectOf(r)
	}
	at := &cursor{
		views: v, steps: slices.DeleteFunc(strings.Split(path, "."), func(step string) bool { return step == "0" }),
		fields: r.Fields, defs: r.Def.Properties, list: r.Def.At("properties"),
	}
	if err := at.descend(r); err != nil {
		return nil, err
	}
	v, key, err := narrow(at.views, at.steps)
	if err != nil {
		return nil, err
	}
	block, taken := newEntry(), map[string]bool{}
	for _, f := range at.fields {
		taken[f.Name] = true
	}
	in := place{top: at.parent == nil, output: at.parent != nil && !at.parent.Settable(), taken: taken}
	var d drafter
	drafted := d.fields(block, v, in, func(name string) bool { return name == key })
	if d.fault != "" {
		return nil, source.newest().explain(d.fault)
	}
	if len(drafted) == 0 {
		return nil, errors.New(strings.TrimPrefix(block.HeadComment, TodoMark))
	}
	route(source.newest(), r, at.parent, key, v.read.Properties[key], drafted[0])
	return insert(at.list, drafted[0])
}

// cursor is one block in the API, the model and the YAML, with the steps of a path below it.
type cursor struct {
	views  views
	steps  []string
	parent *model.Field
	fields []*model.Field
	defs   []*api.Field
	// list is the position of the key that holds defs.
	list api.Pos
}

// descend takes the steps that the definition has already.
func (c *cursor) descend(r *model.Resource) error {
	for f, used := matchField(c.fields, c.steps); f != nil; f, used = matchField(c.fields, c.steps) {
		if used == len(c.steps) || !f.Kind.Nested() {
			return fmt.Errorf("%s already has %s, at %s", r.Name, f.Path(), f.Pos)
		}
		c.parent, c.fields = f, f.Children
		if err := c.enter(f.Def, cmp.Or(f.ReadFrom, f.API), used); err != nil {
			return err
		}
	}
	// A flatten_object is a block in the API and the YAML, but not in the model.
	for len(c.steps) > 0 {
		i := slices.IndexFunc(c.defs, func(def *api.Field) bool {
			return def.FlattenObject && api.Snake(cmp.Or(def.APIName, def.Name)) == api.Snake(c.steps[0])
		})
		if i < 0 {
			break
		}
		def := c.defs[i]
		if len(c.steps) == 1 {
			return fmt.Errorf("%s already has %s, at %s", r.Name, def.Name, def.Pos)
		}
		if err := c.enter(def, cmp.Or(def.APIName, def.Name), 1); err != nil {
			return err
		}
	}
	return nil
}

// enter takes some steps, into a block that the API has at a dotted path.
func (c *cursor) enter(def *api.Field, path string, steps int) error {
	block := cmp.Or(def.ItemType, def.ValueType, def)
	c.steps, c.defs, c.list = c.steps[steps:], block.Properties, block.At("properties")
	if path != mapping.Inline {
		c.views = c.views.step(func(s *discovery.Schema) *discovery.Schema { return inside(s.At(path)) })
	}
	if c.views.read == nil {
		return fmt.Errorf("%s: the API's description has nothing at %s", def.Pos, path)
	}
	return nil
}

// matchField finds the field that some first steps name, and says how many steps that takes.
func matchField(fields []*model.Field, steps []string) (*model.Field, int) {
	for _, f := range fields {
		if len(steps) > 0 && f.Name == api.Snake(steps[0]) {
			return f, 1
		}
	}
	for _, f := range fields {
		if n := strings.Count(f.API, ".") + 1; f.API != "" && n <= len(steps) && api.Snake(f.API) == api.Snake(strings.Join(steps[:n], ".")) {
			return f, n
		}
	}
	return nil, 0
}

// narrow returns the API's key for the first step, and views in which that key's blocks hold only
// the rest of the path.
func narrow(v views, steps []string) (views, string, error) {
	if len(steps) == 0 {
		return v, "", errors.New("--field needs a field's path, such as config.bootDisk")
	}
	keys := v.names()
	i := slices.IndexFunc(keys, func(key string) bool { return api.Snake(key) == api.Snake(steps[0]) })
	if i < 0 {
		return v, "", fmt.Errorf("the API's %s has no field %q%s", cmp.Or(v.read.Name, "object"), steps[0], api.Suggest(steps[0], keys))
	}
	key := keys[i]
	if len(steps) == 1 {
		return v, key, nil
	}
	if block := v.read.Properties[key]; len(block.Properties) == 0 {
		return v, "", fmt.Errorf("add %s whole: it is not a single block", key)
	}
	inner, next, err := narrow(v.property(key), steps[1:])
	if err != nil {
		return v, "", err
	}
	block, outer := *inner.read, *v.read
	block.Properties, outer.Properties = map[string]*discovery.Schema{next: inner.read.Properties[next]}, map[string]*discovery.Schema{key: &block}
	return views{read: &outer, create: &outer, ga: v.ga}, key, nil
}
