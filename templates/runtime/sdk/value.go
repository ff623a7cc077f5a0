package sdk

import (
	"encoding/json"
	"fmt"
	"math/big"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/convert"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// plain converts a Terraform value to the values that package mapping works on.
func plain(v cty.Value) any {
	t := v.Type()
	switch {
	case !v.IsKnown():
		return mapping.Unknown
	case v.IsNull():
		return nil
	case t == cty.String:
		return v.AsString()
	case t == cty.Bool:
		return v.True()
	case t == cty.Number:
		if n, accuracy := v.AsBigFloat().Int64(); accuracy == big.Exact {
			return n
		}
		f, _ := v.AsBigFloat().Float64()
		return f
	case t.IsObjectType():
		object := make(mapping.Object, len(t.AttributeTypes()))
		for name := range t.AttributeTypes() {
			object[name] = plain(v.GetAttr(name))
		}
		return object
	case t.IsMapType():
		entries := mapping.Object{}
		for k, entry := range v.AsValueMap() {
			// A null entry is an absent one, as in SDKv2.
			if !entry.IsNull() {
				entries[k] = plain(entry)
			}
		}
		return entries
	}
	items := []any{}
	for _, item := range v.AsValueSlice() {
		items = append(items, plain(item))
	}
	return items
}

func plainObject(v cty.Value) mapping.Object { return mapping.AsObject(plain(v)) }

// typed converts a plain value back. Attributes that the type lacks are dropped. It fails only if
// a hook or stored state has the wrong shape.
func typed(v any, t cty.Type) (cty.Value, error) {
	switch v := v.(type) {
	case nil:
		return cty.NullVal(t), nil
	case mapping.Object:
		return typedObject(v, t)
	case []any:
		return typedItems(v, t)
	case bool:
		return convert.Convert(cty.BoolVal(v), t)
	case string, int, int64, float64, json.Number:
		return convert.Convert(cty.StringVal(mapping.Text(v)), t)
	}
	if mapping.IsUnknown(v) {
		return cty.UnknownVal(t), nil
	}
	return cty.NilVal, fmt.Errorf("a %T is not a %s", v, t.FriendlyName())
}

func typedObject(object mapping.Object, t cty.Type) (v cty.Value, err error) {
	values := make(map[string]cty.Value, len(object))
	switch {
	case t.IsObjectType():
		for name, attrType := range t.AttributeTypes() {
			if values[name], err = typed(object[name], attrType); err != nil {
				return cty.NilVal, fmt.Errorf("%s: %w", name, err)
			}
		}
		return cty.ObjectVal(values), nil
	case !t.IsMapType():
		return cty.NilVal, fmt.Errorf("an object is not a %s", t.FriendlyName())
	case len(object) == 0:
		return cty.MapValEmpty(t.ElementType()), nil
	}
	for k, entry := range object {
		if values[k], err = typed(entry, t.ElementType()); err != nil {
			return cty.NilVal, fmt.Errorf("%s: %w", k, err)
		}
	}
	return cty.MapVal(values), nil
}

func typedItems(items []any, t cty.Type) (v cty.Value, err error) {
	if !t.IsListType() && !t.IsSetType() {
		return cty.NilVal, fmt.Errorf("a list is not a %s", t.FriendlyName())
	}
	values := make([]cty.Value, len(items))
	for i, item := range items {
		if values[i], err = typed(item, t.ElementType()); err != nil {
			return cty.NilVal, err
		}
	}
	switch {
	case t.IsSetType() && len(items) == 0:
		return cty.SetValEmpty(t.ElementType()), nil
	case t.IsSetType():
		return cty.SetVal(values), nil
	case len(items) == 0:
		return cty.ListValEmpty(t.ElementType()), nil
	}
	return cty.ListVal(values), nil
}
