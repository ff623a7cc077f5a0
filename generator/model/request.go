package model

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/builtin"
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

// checkArguments checks what the types of a built-in's arguments leave open.
func (b *builder) checkArguments(hook *Hook) {
	report := func(format string, args ...any) { b.diags.Errorf(hook.Pos, hook.Key+": "+format, args...) }
	pattern := func(arg any) {
		if _, err := regexp.Compile(mapping.Text(arg)); err != nil {
			report("%q is not a valid RE2 expression: %s", arg, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		}
	}
	switch hook.Builtin {
	case "IgnorePattern":
		pattern(hook.Args[0])
	case "GoneIf":
		pattern(hook.Args[1])
		if status := hook.Args[0].(int64); status < 300 || status > 599 {
			report("gone_if takes a status from 300 to 599, and not %d; for a success with nothing in it, use gone_if_empty", status)
		}
	case "NewOnlyIf":
		if status := hook.Args[0].(int64); status/100 != 2 || hook.Key != "pre_create" {
			report("new_only_if is for pre_create, and takes a status from 200 to 299")
		}
	case "WithBody":
		template := mapping.Text(hook.Args[0])
		if !strings.HasPrefix(hook.Key, "pre_") {
			report("with_body changes a request, so it is for the hooks that run before one")
		} else if _, err := builtin.FillJSON(new(mapping.Resource).Scope(nil, nil), template); err != nil {
			report("with_body: %v", err)
		}
		b.checkNames(hook.Pos, hook.Key, template, true)
	}
}
