package sdk

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// surplus is a value that state may hold, that breaks a rule of the schema, and that a configuration
// can do without. One example is a template's name beside its id, where the server gives both and a
// user may write only one.
type surplus struct {
	// path has indexes, as in launch_template.0.name.
	path string
	// rivals are the paths of the values that it conflicts with.
	rivals []string
}

func everySurplus(surplus) bool { return true }

// dropSurplus takes the surplus values that pick chooses out of a configuration, and reports whether
// there were any.
func (r *resource) dropSurplus(config mapping.Object, pick func(surplus) bool) (dropped bool) {
	values := writtenValues(r.fields(), r.schema.SchemaMap(), config, "")
	// A conflict may be declared on only one of its sides.
	conflicts := map[string][]string{}
	for _, v := range values {
		for _, other := range slices.Concat(v.attr.ConflictsWith, v.attr.ExactlyOneOf) {
			conflicts[v.path] = append(conflicts[v.path], other)
			conflicts[other] = append(conflicts[other], v.path)
		}
	}
	// Of two rivals, one that is empty goes first, and otherwise the later one.
	for _, onlyEmpty := range []bool{true, false} {
		for _, v := range slices.Backward(values) {
			if !v.droppable() || onlyEmpty && !allEmpty(v.value()) {
				continue
			}
			rivals := written(config, conflicts[v.path], v.path)
			breaksRule := len(rivals) > 0 || v.breaksOwnRule(config)
			if breaksRule && pick(surplus{v.path, rivals}) {
				v.block[v.field.Name] = unset(v.attr)
				dropped = true
			}
		}
	}
	return dropped
}

// writtenValue is the place of a value in a configuration.
type writtenValue struct {
	field *mapping.Field
	attr  *schema.Schema
	block mapping.Object
	path  string
}

func (v writtenValue) value() any { return v.block[v.field.Name] }

// droppable reports whether the value is still in the configuration, and need not be.
func (v writtenValue) droppable() bool {
	return isWritten(v.field, v.value()) && v.attr.Optional && canOmit(v.field, v.value())
}

// writtenValues lists what a block sets, with each block before what is in it.
func writtenValues(
	fields mapping.Fields, attrs map[string]*schema.Schema, block mapping.Object, prefix string,
) (values []writtenValue) {
	for _, f := range fields {
		if !isWritten(f, block[f.Name]) {
			continue
		}
		v := writtenValue{f, attrs[f.Name], block, prefix + f.Name}
		values = append(values, v)
		if inner, nested := v.attr.Elem.(*schema.Resource); nested {
			for i, item := range mapping.Items(block[f.Name]) {
				inside := v.path + "." + strconv.Itoa(i) + "."
				values = append(values, writtenValues(f.Fields, inner.SchemaMap(), mapping.AsObject(item), inside)...)
			}
		}
	}
	return values
}

// breaksOwnRule reports whether a value lacks one that it is RequiredWith, or is empty where it may not be.
func (v writtenValue) breaksOwnRule(config mapping.Object) bool {
	value := v.value()
	if len(written(config, v.attr.RequiredWith, "")) < len(v.attr.RequiredWith) {
		return true
	}
	if inner, nested := v.attr.Elem.(*schema.Resource); nested {
		return allEmpty(value) && lacksChoice(config, inner)
	}
	return mapping.IsEmpty(value) && !isValid(v.attr, value)
}

// written picks the paths, other than one, at which the configuration has a value.
func written(config mapping.Object, paths []string, except string) (found []string) {
	for _, path := range paths {
		v := mapping.Dig(config, path)
		items, isList := v.([]any)
		absent := v == nil || isList && len(items) == 0
		if path != except && !absent && !mapping.IsUnknown(v) {
			found = append(found, path)
		}
	}
	return found
}

// lacksChoice reports whether a block needs one of some fields and has none.
func lacksChoice(config mapping.Object, block *schema.Resource) bool {
	for _, attr := range block.SchemaMap() {
		for _, group := range [][]string{attr.AtLeastOneOf, attr.ExactlyOneOf} {
			if len(group) > 0 && len(written(config, group, "")) == 0 {
				return true
			}
		}
	}
	return false
}

// isWritten reports whether validation takes a value for set.
func isWritten(f *mapping.Field, v any) bool {
	absent := v == nil || f.Kind.Nested() && mapping.IsEmpty(v)
	return !absent && !mapping.IsUnknown(v)
}

// canOmit reports whether leaving a value of state out of a configuration would plan no change.
func canOmit(f *mapping.Field, v any) bool {
	switch {
	case f.Computed:
		return true
	case f.Default != nil:
		return mapping.Text(f.Default) == mapping.Text(v)
	}
	return allEmpty(v) && !f.Nullable && !f.Present()
}

// allEmpty reports whether every value in v is empty.
func allEmpty(v any) bool {
	empty := true
	mapping.Leaves(v, func(leaf any) { empty = empty && mapping.IsEmpty(leaf) })
	return empty
}

// isValid reports whether a value meets its attribute's own checks.
func isValid(attr *schema.Schema, v any) bool {
	items, isList := v.([]any)
	if !isList {
		return v == nil || attr.ValidateDiagFunc == nil || !attr.ValidateDiagFunc(v, cty.Path{}).HasError()
	}
	tooMany := attr.MaxItems > 0 && len(items) > attr.MaxItems
	if tooMany || len(items) < attr.MinItems {
		return false
	}
	if elem, ofScalars := attr.Elem.(*schema.Schema); ofScalars {
		return !slices.ContainsFunc(items, func(item any) bool { return !isValid(elem, item) })
	}
	return true
}

// unset is an attribute's value in a configuration that leaves it out.
func unset(attr *schema.Schema) any {
	if _, nested := attr.Elem.(*schema.Resource); nested && (attr.Optional || attr.Required) {
		return []any{}
	}
	return nil
}

// fieldAt returns the field at a path that has indexes.
func fieldAt(fields mapping.Fields, path string) (f *mapping.Field) {
	for step := range strings.SplitSeq(path, ".") {
		if next := fields.Named(step); next != nil {
			f, fields = next, next.Fields
		}
	}
	return f
}
