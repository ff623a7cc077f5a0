package provider

import (
	"strings"

	"github.com/tfloom/tfloom/generator/internal/gocode"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// attributeView is what attribute.go.tmpl is given. It has no methods, and the fields that every
// attribute prints come first, because a template searches for each name whenever it is used.
type attributeView struct {
	Name string
	// Type is the SDK's name for it, such as String or List.
	Type        string
	Description string

	Required, Optional, Computed, ForceNew bool
	Sensitive, WriteOnly, ConfigModeAttr   bool
	// Default is a Go expression, or empty.
	Default            string
	MinItems, MaxItems int
	Deprecated         string

	// Elem is nil for a single value.
	Elem        *elemView
	Check       *checkView
	Constraints []constraintView

	// Resource is the Terraform type, and Path names the attribute in it, as in node_config.taint.key.
	Resource, Path string
}

// elemView is what a list, set or map holds: a block with Attributes, or values with a Type and a Check.
type elemView struct {
	Block      bool
	Attributes []attributeView
	Type       string
	Check      *checkView
}

type checkView struct {
	// Hooks are Go expressions.
	Hooks []string
	// Secret keeps the value out of error messages.
	Secret bool
}

type constraintView struct {
	// Kind is the SDK's name for it, such as ExactlyOneOf.
	Kind  string
	Paths []string
}

var typeNames = map[mapping.Kind]string{
	mapping.String: "String", mapping.Int: "Int", mapping.Float: "Float", mapping.Bool: "Bool", mapping.Map: "Map",
	mapping.List: "List", mapping.Block: "List", mapping.Blocks: "List", mapping.NamedBlocks: "List",
}

// attributes gives the views of a block's fields, whose paths start with prefix.
func attributes(r *model.Resource, fields []*model.Field, prefix string, imports *gocode.Imports) []attributeView {
	views := make([]attributeView, len(fields))
	for i, f := range fields {
		views[i] = attribute(r, f, prefix+f.Name, imports)
	}
	return views
}

func attribute(r *model.Resource, f *model.Field, path string, imports *gocode.Imports) attributeView {
	view := attributeView{
		Name:           f.Name,
		Type:           typeNames[f.Kind],
		Description:    strings.TrimSpace(f.Description),
		Required:       f.Required,
		Optional:       f.Optional(),
		Computed:       f.Computed || f.Output,
		ForceNew:       f.ForceNew || f.Settable() && f.Replaces(),
		Sensitive:      f.Sensitive,
		WriteOnly:      f.WriteOnly,
		ConfigModeAttr: f.ConfigModeAttr,
		Deprecated:     strings.TrimSpace(f.Deprecated),
		Resource:       r.Type,
		Path:           path,
	}
	if f.Set {
		view.Type = "Set"
	}
	switch {
	case f.Kind.Nested():
		view.Elem = &elemView{Block: true, Attributes: attributes(r, f.Children, path+".", imports)}
	case f.Kind == mapping.Map:
		view.Elem = &elemView{Type: typeNames[mapping.String]}
	case f.Elem == mapping.Map:
		view.Elem = &elemView{Type: typeNames[mapping.Map]}
	case f.Kind == mapping.List:
		view.Elem = &elemView{Type: typeNames[f.Elem], Check: check(f, f.ItemChecks, imports)}
	}
	// The SDK allows the rest only on attributes that can be set.
	if !f.Output {
		view.Default = defaultValue(f)
		view.MinItems, view.MaxItems = f.MinItems, f.MaxItems
		view.Check = check(f, f.Checks, imports)
		view.Constraints = constraints(f)
	}
	return view
}

// defaultValue gives the default as a Go expression, where the SDK allows one.
func defaultValue(f *model.Field) string {
	if !f.Optional() || f.Computed || f.Kind >= mapping.Map {
		return ""
	}
	switch value := f.Default.(type) {
	case nil:
		return ""
	case string:
		return target.Quote(value)
	case float64:
		return "float64(" + mapping.Text(value) + ")"
	default:
		return mapping.Text(value)
	}
}

func check(f *model.Field, hooks []*model.Hook, imports *gocode.Imports) *checkView {
	if len(hooks) == 0 {
		return nil
	}
	view := &checkView{Secret: f.Sensitive || f.WriteOnly}
	for _, h := range hooks {
		view.Hooks = append(view.Hooks, imports.Hook(h))
	}
	return view
}

func constraints(f *model.Field) (views []constraintView) {
	for _, c := range []constraintView{
		{"ConflictsWith", f.Conflicts},
		{"ExactlyOneOf", f.ExactlyOneOf},
		{"AtLeastOneOf", f.AtLeastOneOf},
		{"RequiredWith", f.RequiredWith},
	} {
		if len(c.Paths) > 0 {
			views = append(views, c)
		}
	}
	return views
}
