package provider

import (
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/gocode"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

var schemaTypes = map[mapping.Kind]string{
	mapping.String: "schema.TypeString", mapping.Int: "schema.TypeInt", mapping.Float: "schema.TypeFloat",
	mapping.Bool: "schema.TypeBool", mapping.Map: "schema.TypeMap",
}

const stringElem = "&schema.Schema{Type: schema.TypeString}"

func schemaLiteral(fields []*model.Field, imports *gocode.Imports) string {
	if len(fields) == 0 {
		return "map[string]*schema.Schema{}"
	}
	w := gocode.NewWriter(1)
	w.Open("map[string]*schema.Schema{")
	attributes(w, fields, imports)
	w.Close("}")
	return w.String()
}

func attributes(w *gocode.Writer, fields []*model.Field, imports *gocode.Imports) {
	for _, f := range fields {
		w.Open(strconv.Quote(f.Name) + ": {")
		attribute(w, f, imports)
		w.Close("},")
	}
}

func attribute(w *gocode.Writer, f *model.Field, imports *gocode.Imports) {
	switch {
	case f.Set:
		w.Entry("Type", "schema.TypeSet")
	case f.Kind > mapping.Map:
		w.Entry("Type", "schema.TypeList")
	default:
		w.Entry("Type", schemaTypes[f.Kind])
	}
	flag(w, "Required", f.Required)
	flag(w, "Optional", f.Optional())
	flag(w, "Computed", f.Computed || f.Output)
	flag(w, "ForceNew", f.ForceNew || f.Settable() && f.Replaces())
	flag(w, "Sensitive", f.Sensitive)
	flag(w, "WriteOnly", f.WriteOnly)
	if f.ConfigModeAttr {
		w.Entry("ConfigMode", "schema.SchemaConfigModeAttr")
	}
	if !f.Output {
		configurable(w, f, imports)
	}
	text(w, "Deprecated", f.Deprecated)
	text(w, "Description", f.Description)
	switch {
	case f.Kind.Nested() && len(f.Children) == 0:
		w.Entry("Elem", "&schema.Resource{Schema: map[string]*schema.Schema{}}")
	case f.Kind.Nested():
		w.Open("Elem: &schema.Resource{Schema: map[string]*schema.Schema{")
		attributes(w, f.Children, imports)
		w.Close("}},")
	case f.Kind == mapping.Map:
		w.Entry("Elem", stringElem)
	case f.Elem == mapping.Map:
		w.Entry("Elem", "&schema.Schema{Type: schema.TypeMap, Elem: "+stringElem+"}")
	case len(f.ItemChecks) > 0:
		w.Entry("Elem", "&schema.Schema{Type: "+schemaTypes[f.Elem]+", ValidateDiagFunc: "+check(f, f.ItemChecks, imports)+"}")
	case f.Kind == mapping.List:
		w.Entry("Elem", "&schema.Schema{Type: "+schemaTypes[f.Elem]+"}")
	}
}

// configurable writes what the SDK allows only on attributes that can be set.
func configurable(w *gocode.Writer, f *model.Field, imports *gocode.Imports) {
	if f.Optional() && !f.Computed && f.Kind < mapping.Map {
		switch v := f.Default.(type) {
		case nil:
		case string:
			w.Entry("Default", strconv.Quote(v))
		case float64:
			w.Entry("Default", "float64("+mapping.Text(v)+")")
		default:
			w.Entry("Default", mapping.Text(v))
		}
	}
	number(w, "MinItems", f.MinItems)
	number(w, "MaxItems", f.MaxItems)
	if len(f.Checks) > 0 {
		w.Entry("ValidateDiagFunc", check(f, f.Checks, imports))
	}
	paths(w, "ConflictsWith", f.Conflicts)
	paths(w, "ExactlyOneOf", f.ExactlyOneOf)
	paths(w, "AtLeastOneOf", f.AtLeastOneOf)
	paths(w, "RequiredWith", f.RequiredWith)
}

func check(f *model.Field, hooks []*model.Hook, imports *gocode.Imports) string {
	exprs := make([]string, len(hooks))
	for i, h := range hooks {
		exprs[i] = imports.Hook(h)
	}
	if f.Sensitive || f.WriteOnly {
		return "sdk.CheckSecret(" + strings.Join(exprs, ", ") + ")"
	}
	return "sdk.Check(" + strings.Join(exprs, ", ") + ")"
}

func flag(w *gocode.Writer, key string, set bool) {
	if set {
		w.Entry(key, "true")
	}
}

func number(w *gocode.Writer, key string, n int) {
	if n != 0 {
		w.Entry(key, strconv.Itoa(n))
	}
}

func text(w *gocode.Writer, key, value string) {
	if value = strings.TrimSpace(value); value != "" {
		w.Entry(key, strconv.Quote(value))
	}
}

func paths(w *gocode.Writer, key string, list []string) {
	quoted := make([]string, len(list))
	for i, path := range list {
		quoted[i] = strconv.Quote(path)
	}
	if len(list) > 0 {
		w.Entry(key, "[]string{"+strings.Join(quoted, ", ")+"}")
	}
}
