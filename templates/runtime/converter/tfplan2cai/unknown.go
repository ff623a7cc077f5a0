package tfplan2cai

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// hole is an attribute that is set to something which the asset cannot show.
type hole struct {
	attrs mapping.Object
	field *mapping.Field
	path  string
}

// settle sorts out the two things that a plan calls unknown. A computed attribute that is not in the
// configuration is unset, as it is when the provider makes its request. Any other is a hole.
func (r *resource) settle() (holes []hole) {
	arguments, attrs := r.config.arguments, r.scope.Attrs
	for _, f := range r.scope.Fields {
		var blocks []any
		if f.Kind.Nested() && (mapping.HasUnknown(attrs[f.Name]) || hasWriteOnly(f)) {
			blocks = mapping.Items(decode(arguments[f.Name]))
		}
		holes = append(holes, r.settleField(f, attrs, setting{arguments == nil, arguments[f.Name] != nil, blocks}, f.Name)...)
	}
	return holes
}

func hasWriteOnly(f *mapping.Field) bool {
	return f.WriteOnly || slices.ContainsFunc(f.Fields, hasWriteOnly)
}

// setting is what the configuration says of a field.
type setting struct {
	// unseen is true if the plan lacks the block around the field, as it does a dynamic block.
	unseen  bool
	written bool
	// blocks has the expressions of all the field's blocks, as a set's are in no fixed order.
	blocks []any
}

func (s setting) child(name string) setting {
	child := setting{unseen: len(s.blocks) == 0}
	for _, block := range s.blocks {
		expression := mapping.AsObject(block)[name]
		child.written = child.written || expression != nil
		child.blocks = append(child.blocks, mapping.Items(expression)...)
	}
	return child
}

func (r *resource) settleField(f *mapping.Field, attrs mapping.Object, set setting, path string) (holes []hole) {
	v := attrs[f.Name]
	switch {
	case f.Output:
	case f.WriteOnly && v == nil && set.written:
		// A plan has null for a write-only argument.
		r.withheld = append(r.withheld, path)
		attrs[f.Name] = mapping.Unknown
		return []hole{{attrs, f, path}}
	case !mapping.IsUnknown(v) && f.Kind.Nested():
		for _, child := range f.Fields {
			for _, item := range mapping.Items(v) {
				if block := mapping.AsObject(item); block[child.Name] != nil || child.WriteOnly {
					holes = append(holes, r.settleField(child, block, set.child(child.Name), path+"."+child.Name)...)
				}
			}
		}
	case !mapping.IsUnknown(v):
	case f.Computed && !set.written && !set.unseen && !slices.Contains(r.withheld, path):
		delete(attrs, f.Name)
	default:
		r.nameUnknown(path)
		if f.EntryOf != nil {
			delete(attrs, f.Name) // the rest of its map is known
			return nil
		}
		return []hole{{attrs, f, path}}
	}
	return holes
}
