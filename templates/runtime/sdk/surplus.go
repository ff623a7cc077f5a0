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

// dropSurplus takes the surplus values that pick chooses out of a configuration, and reports whether
// there were any.
func (r *resource) dropSurplus(config mapping.Object, pick func(surplus) bool) (dropped bool) {
	values := writtenValues(r.table.Mapping.Fields, r.schema.SchemaMap(), config, "")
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
			value := v.block[v.field.Name]
			if !isWritten(v.field, value) || !v.attr.Optional || !dispensable(v.field, value) || onlyEmpty && !saysNothing(value) {
				continue
			}
			rivals := written(config, conflicts[v.path], v.path)
			if (len(rivals) > 0 || v.breaksOwnRule(config)) && pick(surplus{v.path, rivals}) {
				v.block[v.field.Name], dropped = unset(v.attr), true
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

// writtenValues lists what a block sets, with each block before what is in it.
func writtenValues(fields mapping.Fields, attrs map[string]*schema.Schema, block mapping.Object, prefix string) (values []writtenValue) {
	for _, f := range fields {
		if !isWritten(f, block[f.Name]) {
			continue
		}
		v := writtenValue{f, attrs[f.Name], block, prefix + f.Name}
		values = append(values, v)
		if inner, nested := v.attr.Elem.(*schema.Resource); nested {
			for i, item := range mapping.Items(block[f.Name]) {
				values = append(values, writtenValues(f.Fields, inner.SchemaMap(), mapping.AsObject(item), v.path+"."+strconv.Itoa(i)+".")...)
			}
		}
	}
	return values
}

// breaksOwnRule reports whether a value lacks a partner, or is empty where it may not be.
func (v writtenValue) breaksOwnRule(config mapping.Object) bool {
	value := v.block[v.field.Name]
	if len(written(config, v.attr.RequiredWith, "")) < len(v.attr.RequiredWith) {
		return true
	}
	if inner, nested := v.attr.Elem.(*schema.Resource); nested {
		return saysNothing(value) && lacksChoice(config, inner)
	}
	return mapping.IsEmpty(value) && !passes(v.attr, value)
}

// written picks the paths, other than one, at which the configuration has a value.
func written(config mapping.Object, paths []string, except string) (found []string) {
	for _, path := range paths {
		v := mapping.Dig(config, path)
		items, isList := v.([]any)
		if path != except && v != nil && !mapping.IsUnknown(v) && (!isList || len(items) > 0) {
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
	return v != nil && !mapping.IsUnknown(v) && (!f.Kind.Nested() || !mapping.IsEmpty(v))
}

// dispensable reports whether leaving a value of state out of a configuration would plan no change.
func dispensable(f *mapping.Field, v any) bool {
	switch {
	case f.Computed:
		return true
	case f.Default != nil:
		return mapping.Text(f.Default) == mapping.Text(v)
	}
	return saysNothing(v) && !f.Nullable && !f.Present()
}

// saysNothing reports whether every value in v is empty.
func saysNothing(v any) bool {
	empty := true
	mapping.Leaves(v, func(leaf any) { empty = empty && mapping.IsEmpty(leaf) })
	return empty
}

// passes reports whether a value meets its attribute's own checks.
func passes(attr *schema.Schema, v any) bool {
	if items, isList := v.([]any); isList {
		elem, plain := attr.Elem.(*schema.Schema)
		fails := func(item any) bool { return !passes(elem, item) }
		fits := len(items) >= attr.MinItems && (attr.MaxItems == 0 || len(items) <= attr.MaxItems)
		return fits && (!plain || !slices.ContainsFunc(items, fails))
	}
	return v == nil || attr.ValidateDiagFunc == nil || !attr.ValidateDiagFunc(v, cty.Path{}).HasError()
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
