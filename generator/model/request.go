package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file resolves what requests carry besides their address and the fields.

func headers(templates map[string]string) []lifecycle.Header {
	var list []lifecycle.Header
	for _, name := range slices.Sorted(maps.Keys(templates)) {
		list = append(list, lifecycle.Header{Name: name, Template: templates[name]})
	}
	return list
}

// checkHeaders checks the placeholders of the headers that the resource sends.
func (b *builder) checkHeaders() {
	table := b.resource.Table
	for _, h := range table.Headers {
		b.checkNames(b.def.At("headers"), "the header "+h.Name, h.Template, true)
	}
	for _, h := range table.Product.Headers {
		replaces := func(own lifecycle.Header) bool { return strings.EqualFold(own.Name, h.Name) }
		if !slices.ContainsFunc(table.Headers, replaces) {
			b.checkNames(b.product.Def.At("headers"), "for "+b.def.Name+", the header "+h.Name, h.Template, true)
		}
	}
}

func (b *builder) paging() *lifecycle.Paging {
	def := cmp.Or(b.def.Paging, b.product.Def.Paging)
	if def == nil {
		return nil
	}
	return &lifecycle.Paging{Parameter: def.Parameter, ByItems: def.ByItems, Next: def.Next}
}

// readByBody notes the attributes that with_body puts in a read. They say which object is meant, so the
// default id has them too.
func (b *builder) readByBody() {
	ref := cmp.Or(b.def.CustomCode, &api.Hooks{}).PreRead
	use, _ := builtinCall("step", strings.TrimSpace(ref)) // binding the hook reports a mistake
	if use.name != "WithBody" {
		return
	}
	table := b.resource.Table
	table.ReadBy = mapping.Placeholders(mapping.Text(use.args[0]))
	for _, name := range table.ReadBy {
		if b.def.IDFormat == "" && !slices.Contains(mapping.Placeholders(table.Mapping.ID), name) {
			table.Mapping.ID += "/" + mapping.Piece{Name: name}.String()
		}
	}
}
