package plugin

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Decode evaluates the body of a resource, data or provider block, as Terraform does.
func (s *Schema) Decode(body hcl.Body, scope *hcl.EvalContext) (cty.Value, error) {
	return s.Block.decode(dynblock.Expand(body, scope), scope, nil)
}

func (b Block) decode(body hcl.Body, scope *hcl.EvalContext, at cty.Path) (cty.Value, error) {
	names := slices.Sorted(maps.Keys(b))
	// A list of objects may be written as blocks, so one name can be either.
	shape := &hcl.BodySchema{}
	for _, name := range names {
		a := b[name]
		if a.IsBlock || a.Inner == nil && a.Block() != nil {
			shape.Blocks = append(shape.Blocks, hcl.BlockHeaderSchema{Type: name})
		}
		if !a.IsBlock && (a.Required || a.Optional) {
			shape.Attributes = append(shape.Attributes, hcl.AttributeSchema{Name: name})
		}
	}
	content, diags := body.Content(shape)
	if diags.HasErrors() {
		return cty.NilVal, mistake(at, diags[0].Detail)
	}
	blocks := content.Blocks.ByType()
	values := make(map[string]cty.Value, len(b))
	for _, name := range names {
		a, path := b[name], at.GetAttr(name)
		var err error
		written := content.Attributes[name]
		switch {
		case written != nil:
			values[name], err = a.evaluate(written.Expr, scope, path)
		case a.IsBlock || len(blocks[name]) > 0:
			values[name], err = a.decodeBlocks(blocks[name], scope, path)
		case a.Required:
			err = mistake(path, "it is required")
		default:
			values[name] = cty.NullVal(a.Type)
		}
		if err != nil {
			return cty.NilVal, err
		}
	}
	return cty.ObjectVal(values), nil
}

func mistake(at cty.Path, message string) error {
	if len(at) > 0 {
		message = dotted(at) + ": " + message
	}
	return &Error{Attribute: dotted(at), Message: message}
}

// Block returns the schema of the objects in the attribute, or nil if it holds none.
func (a *Attribute) Block() Block {
	if a.Inner != nil {
		return a.Inner
	}
	isList := a.Type.IsListType() || a.Type.IsSetType()
	if !isList || !a.Type.ElementType().IsObjectType() {
		return nil
	}
	block := Block{}
	for name, t := range a.Type.ElementType().AttributeTypes() {
		block[name] = &Attribute{Type: t, Optional: true}
	}
	return block
}

func (a *Attribute) evaluate(expr hcl.Expression, scope *hcl.EvalContext, at cty.Path) (cty.Value, error) {
	v, diags := expr.Value(scope)
	if diags.HasErrors() {
		return cty.NilVal, mistake(at, diags[0].Detail)
	}
	v, err := convert.Convert(v, a.writtenType())
	if err != nil {
		return cty.NilVal, mistake(at, err.Error())
	}
	return v, nil
}

// writtenType is the attribute's type, in which the nested attributes that are not required may be left out.
func (a *Attribute) writtenType() cty.Type {
	if a.Inner == nil {
		return a.Type
	}
	types := map[string]cty.Type{}
	var optional []string
	for name, inner := range a.Inner {
		types[name] = inner.writtenType()
		if !inner.Required {
			optional = append(optional, name)
		}
	}
	object := cty.ObjectWithOptionalAttrs(types, optional)
	switch {
	case a.Type.IsListType():
		return cty.List(object)
	case a.Type.IsSetType():
		return cty.Set(object)
	case a.Type.IsMapType():
		return cty.Map(object)
	}
	return object
}

func (a *Attribute) decodeBlocks(blocks hcl.Blocks, scope *hcl.EvalContext, at cty.Path) (cty.Value, error) {
	most := a.MaxItems
	if a.Type.IsObjectType() {
		most = 1
	}
	if len(blocks) < a.MinItems {
		return cty.NilVal, mistake(at, fmt.Sprintf("it needs at least %d blocks", a.MinItems))
	}
	if most > 0 && len(blocks) > most {
		return cty.NilVal, mistake(at, fmt.Sprintf("it takes at most %d blocks", most))
	}
	items := make([]cty.Value, len(blocks))
	for i, block := range blocks {
		var err error
		if items[i], err = a.Block().decode(block.Body, scope, at); err != nil {
			return cty.NilVal, err
		}
	}
	if len(items) > 0 && a.Type.IsMapType() {
		return cty.NilVal, mistake(at, "blocks with labels cannot be compared")
	}
	return collect(a.Type, items), nil
}

// collect makes the value of a nested block from its items.
func collect(t cty.Type, items []cty.Value) cty.Value {
	switch {
	case t.IsListType() && len(items) == 0:
		return cty.ListValEmpty(t.ElementType())
	case t.IsSetType() && len(items) == 0:
		return cty.SetValEmpty(t.ElementType())
	case t.IsMapType():
		return cty.MapValEmpty(t.ElementType())
	case t.IsListType():
		return cty.ListVal(items)
	case t.IsSetType():
		return cty.SetVal(items)
	case len(items) == 0:
		return cty.NullVal(t)
	}
	return items[0]
}
