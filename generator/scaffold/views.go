package scaffold

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// views holds one value's schema as it is read, as it is created, and as GA has it. Any may be nil.
type views struct{ read, create, ga *discovery.Schema }

func (v views) schema() *discovery.Schema { return cmp.Or(v.create, v.read) }

func (v views) step(into func(*discovery.Schema) *discovery.Schema) views {
	next := func(s *discovery.Schema) *discovery.Schema {
		if s == nil {
			return nil
		}
		return into(s)
	}
	return views{next(v.read), next(v.create), next(v.ga)}
}

func (v views) property(name string) views {
	return v.step(func(s *discovery.Schema) *discovery.Schema { return s.Properties[name] })
}

// at follows a dotted path of properties.
func (v views) at(path string) views {
	for name := range strings.SplitSeq(path, ".") {
		v = v.property(name)
	}
	return v
}

// without returns a copy of an object that lacks the property at a dotted path. s may be nil.
func without(s *discovery.Schema, path string) *discovery.Schema {
	key, rest, deeper := strings.Cut(path, ".")
	if s == nil || s.Properties[key] == nil {
		return s
	}
	out := *s
	out.Properties = maps.Clone(s.Properties)
	if deeper {
		out.Properties[key] = without(s.Properties[key], rest)
	}
	if !deeper || !hasFields(out.Properties[key]) {
		delete(out.Properties, key)
	}
	return &out
}

// withoutOutput returns the read without a key that another field shows, unless that key is sent too.
func withoutOutput(v views, key string) *discovery.Schema {
	if v.property(key).create != nil {
		return v.read
	}
	return without(v.read, key)
}

// readElsewhere returns the path at which a response shows a single value that is sent under key, if
// that is not key itself. So admin may be read from is_admin, and site from site.id.
func (v views) readElsewhere(key string) string {
	own := v.property(key)
	if v.read == nil || scalarType(own.create) == "" || own.create.ReadOnly {
		return ""
	}
	var paths []string
	switch {
	case own.read == nil && own.create.Type == discovery.Boolean:
		paths = []string{"is_" + key, "is" + api.Pascal(key)}
	case hasFields(own.read) && own.create.Type == discovery.Integer:
		paths = []string{key + ".value", key + ".id"}
	case hasFields(own.read):
		paths = []string{key + ".value"}
	}
	for _, path := range paths {
		if shown := v.at(path).read; shown != nil && shown.Type == own.create.Type {
			return path
		}
	}
	return ""
}

func (v views) names() []string {
	var names []string
	for _, s := range []*discovery.Schema{v.read, v.create} {
		if s != nil {
			names = slices.AppendSeq(names, maps.Keys(s.Properties))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// inside returns the schema that a field's own fields are properties of.
func inside(s *discovery.Schema) *discovery.Schema {
	if s = s.Item(); s != nil && len(s.Properties) == 0 && s.Values != nil {
		return s.Values
	}
	return s
}

// shapeOf names a value's JSON type, and that of its items if it is an array.
func shapeOf(s *discovery.Schema) string {
	if s.Type == discovery.Array && s.Items != nil {
		return s.Type + " of " + s.Items.Type
	}
	return s.Type
}

// sameShape is false if both schemas are there and one field cannot stand for the two.
func sameShape(a, b *discovery.Schema) bool {
	if a == nil || b == nil {
		return true
	}
	// A response that may hold anything holds what was sent.
	return shapeOf(a) == shapeOf(b) || b.Item() != nil && b.Item().Type == discovery.Any || a.Type == discovery.Any && !hasFields(a)
}
