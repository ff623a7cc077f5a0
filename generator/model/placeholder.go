package model

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// checkPlaceholders finds placeholders that name no attribute, and would be filled with nothing.
func (b *builder) checkPlaceholders() {
	def, r := b.def, b.resource
	for key, templates := range def.Templates() {
		for _, template := range templates {
			b.checkTemplate(def.At(key), key, template, b.usesTemplate(key))
		}
	}
	if def.SelfLink == "" && def.BaseURL != "" && Named(r.Fields, "name") == nil {
		// A singleton is at base_url itself. A collection's members need a name.
		report := b.diags.Warnf
		isMember := r.Table.Create.Method == http.MethodPost && !def.ExcludeRead && !def.ExcludeDelete
		hasOtherAddress := def.CustomCode != nil || def.DeleteURL != "" || def.IDFormat != ""
		if isMember && !hasOtherAddress {
			report = b.diags.Errorf
		}
		report(def.At("base_url"), "without self_link, the resource's path is base_url and /{{name}}, but %s has no field called name", def.Name)
	}
	for _, call := range def.UpdateCalls {
		if b.has(call.MinVersion) {
			b.checkTemplate(call.At("url"), "url", call.URL, true, "item", "parent")
		}
	}
	for _, call := range r.Table.Calls {
		mapping.Leaves(call.Body, func(leaf any) {
			b.checkTemplate(b.namedCall(call.Name, def.Pos).At("body"), "body", mapping.Text(leaf), true, "item", "parent")
		})
	}
	op := cmp.Or(def.Async, &api.Async{}).Operation
	if op != nil && r.Table.Operation != nil && r.Table.Operation.Path == op.BaseURL {
		b.checkTemplate(op.At("base_url"), "base_url", op.BaseURL, true, "op_id")
		if op.BaseURL != "" && !slices.Contains(mapping.Placeholders(op.BaseURL), "op_id") {
			b.diags.Errorf(op.At("base_url"), "the operation's base_url must hold {{op_id}}")
		}
	}
	for f := range Walk(r.Fields) {
		if f.Def != nil {
			b.checkTemplate(f.Def.At("link"), "link", f.Link, true)
			b.checkTemplate(f.Def.At("update_url"), "update_url", f.Def.UpdateURL, f.Call != "")
		}
	}
	for _, name := range def.Identity {
		if def.NestedQuery == nil && Named(r.Fields, api.Snake(name)) == nil {
			b.diags.Warnf(def.At("identity"), "identity names %s, which is not a field%s", name, api.Suggest(name, names(r.Fields)))
		}
	}
}

// usesTemplate reports whether a request or an import is made from a key as it stands.
func (b *builder) usesTemplate(key string) bool {
	def, table := b.def, b.resource.Table
	switch key {
	case "base_url":
		return table.Create.Path == def.BaseURL || def.SelfLink == ""
	case "update_url":
		return !def.Immutable
	case "delete_url":
		return !def.ExcludeDelete
	case "import_format":
		return !def.ExcludeImport
	case "mutex", "shared_mutex":
		return false
	}
	return true
}

// checkTemplate gives an error for a template that is used, unless a hook may fill the gap.
func (b *builder) checkTemplate(pos api.Pos, key, template string, used bool, extra ...string) {
	b.checkNames(pos, key, template, used && b.def.CustomCode == nil, extra...)
}

// checkNames reports each placeholder that is no attribute, as an error or else as a warning.
func (b *builder) checkNames(pos api.Pos, key, template string, fatal bool, extra ...string) {
	for _, name := range mapping.Placeholders(template) {
		first, _, _ := strings.Cut(name, ".")
		if mmv1.IsLocation(first) {
			b.locations = append(b.locations, first)
			continue
		}
		if slices.Contains(extra, first) || first == "id" || Named(b.resource.Fields, first) != nil {
			continue
		}
		report, hint := b.diags.Warnf, api.Suggest(name, names(b.resource.Fields))
		if fatal {
			report = b.diags.Errorf
		}
		if b.declares(nil, first) {
			hint = " in the " + b.product.Version.Name + " version"
		}
		report(pos, "%s has the placeholder {{%s}}, which is not a top-level attribute%s", key, name, hint)
	}
}
