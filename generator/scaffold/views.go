package scaffold

import (
	"cmp"
	"maps"
	"slices"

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
func sameShape(a, b *discovery.Schema) bool { return a == nil || b == nil || shapeOf(a) == shapeOf(b) }
