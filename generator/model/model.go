// Package model resolves definitions for one API version: defaults applied, implicit fields added,
// names derived and references checked. Targets read a model and never change it.
package model

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Model is a project at one version.
type Model struct {
	Version  string
	Products []*Product
}

// Product is one API at the nearest version that it has.
type Product struct {
	Def *api.Product
	// Package names the product's Go package and folder in a downstream.
	Package     string
	DisplayName string
	Version     *api.Version
	Table       *lifecycle.Product
	Resources   []*Resource
}

// Resource is one definition.
type Resource struct {
	Def     *api.Resource
	Product *Product
	// Name is in PascalCase, and Type is the Terraform type name.
	Name, Type string
	// File is the definition's path under the root, with forward slashes.
	File string
	// IAMOnly is true if the definition gives only IAM resources.
	IAMOnly    bool
	DataSource bool
	MinVersion string
	// BaseURL is the collection's path and SelfLink the object's.
	BaseURL, SelfLink string
	Timeouts          Timeouts
	Fields            []*Field
	// Table is what the runtime needs, but for hooks: those are in Hooks.
	Table *lifecycle.Resource
	Hooks []*Hook

	// IAM, Identity and List are nil for a resource that has none.
	IAM      *IAM
	Identity *Identity
	List     *lifecycle.Listing
	Upgrades []Upgrade
}

// Timeouts are in minutes. Update is 0 for a resource that has no update timeout.
type Timeouts struct{ Create, Update, Delete int }

// Field is one attribute. The embedded table row says how it behaves, and the rest how it is
// declared to Terraform and described.
type Field struct {
	*mapping.Field
	// Def is nil for an implicit field.
	Def *api.Field
	Pos api.Pos
	// Parent is nil at the top level.
	Parent   *Field
	Children []*Field

	Description string
	Deprecated  string
	// MinVersion is set if the field is missing from a more stable version that has its parent.
	MinVersion string
	// Enum has the allowed values of the field, or of its items.
	Enum               []string
	MinItems, MaxItems int
	ConfigModeAttr     bool
	// Checks validate the value, and ItemChecks each item of a list.
	Checks, ItemChecks []*Hook

	// The constraints hold the SDK's paths, as in a.0.b.
	Conflicts, ExactlyOneOf, AtLeastOneOf, RequiredWith []string

	// sentAs is the output that requests carry in place of a labels or annotations field.
	sentAs *Field
	// namesMain is true if the field's update key names the main update.
	namesMain bool
}

// Optional reports whether the configuration may set the field or leave it out.
func (f *Field) Optional() bool { return !f.Required && !f.Output }

// Path names the field from the top, as in node_config.taint.key.
func (f *Field) Path() string { return f.join(".") }

func (f *Field) join(separator string) string {
	if f.Parent == nil {
		return f.Name
	}
	return f.Parent.join(separator) + separator + f.Name
}

// Settable reports whether a configuration can set the field: neither it nor a block around it is
// an output.
func (f *Field) Settable() bool { return !f.Output && (f.Parent == nil || f.Parent.Settable()) }

// CannotClear reports whether a route can set and change the field, but not remove it.
func (f *Field) CannotClear() bool {
	return slices.ContainsFunc(f.Update, func(route mapping.Route) bool { return route.CannotClear })
}

// Dotted turns the SDK's paths, as in a.0.b, into those of Field.Path.
func Dotted(paths ...string) (out []string) {
	for _, path := range paths {
		out = append(out, strings.ReplaceAll(path, ".0.", "."))
	}
	return out
}

// At returns the field that has a path, or nil.
func At(fields []*Field, path string) (f *Field) {
	for name := range strings.SplitSeq(path, ".") {
		f = Named(fields, name)
		if f == nil {
			return nil
		}
		fields = f.Children
	}
	return f
}

// AtJSON returns the innermost field on a dotted path in a body, or nil.
func AtJSON(fields []*Field, path string) *Field {
	for _, f := range fields {
		if rest, inside := strings.CutPrefix(path, f.API+"."); inside && f.API != "" {
			return cmp.Or(AtJSON(f.Children, rest), f)
		} else if f.API == path || strings.HasPrefix(f.API, path+".") {
			return f
		}
	}
	return nil
}

// Walk yields the fields and everything in them, each block before its fields.
func Walk(fields []*Field) iter.Seq[*Field] {
	return func(yield func(*Field) bool) { walk(fields, yield) }
}

func walk(fields []*Field, yield func(*Field) bool) bool {
	return !slices.ContainsFunc(fields, func(f *Field) bool { return !yield(f) || !walk(f.Children, yield) })
}

// AddedKeys returns the keys that the server adds, whether to a map or to JSON text.
func (f *Field) AddedKeys() []mapping.ServerKey { return slices.Concat(f.ServerKeys, f.JSONKeys) }

// Named returns the field of that name, or nil.
func Named(fields []*Field, name string) *Field {
	if i := slices.IndexFunc(fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return fields[i]
	}
	return nil
}

// Resources yields the resources of every product.
func (m *Model) Resources() iter.Seq[*Resource] {
	return func(yield func(*Resource) bool) {
		for _, p := range m.Products {
			if slices.ContainsFunc(p.Resources, func(r *Resource) bool { return !yield(r) }) {
				return
			}
		}
	}
}

// Filter returns a model with only some products and resources. Either test may be nil.
func (m *Model) Filter(keepProduct func(*Product) bool, keepResource func(*Resource) bool) *Model {
	out := &Model{Version: m.Version}
	for _, p := range m.Products {
		if keepProduct != nil && !keepProduct(p) {
			continue
		}
		kept := *p
		kept.Resources = slices.DeleteFunc(slices.Clone(p.Resources), func(r *Resource) bool { return keepResource != nil && !keepResource(r) })
		out.Products = append(out.Products, &kept)
	}
	return out
}

// HooksIn lists the hooks in some slots of the resource's tables. A slot is given as &field.Expand.
func (r *Resource) HooksIn(slots ...any) []*Hook {
	var found []*Hook
	for _, h := range r.Hooks {
		if slices.Contains(slots, h.Slot) {
			found = append(found, h)
		}
	}
	return found
}

// HookIn returns the first hook in any of the slots, or nil.
func (r *Resource) HookIn(slots ...any) *Hook {
	if found := r.HooksIn(slots...); len(found) > 0 {
		return found[0]
	}
	return nil
}

// Missing lists the hooks that the resource names and that nothing supplies.
func (r *Resource) Missing() []*Hook {
	return slices.DeleteFunc(slices.Clone(r.Hooks), func(h *Hook) bool { return h.Go != "" })
}

// IsNewest reports whether the product is at its least stable version, which has every field.
func (p *Product) IsNewest() bool {
	return !slices.ContainsFunc(p.Def.Versions, func(v *api.Version) bool { return api.Rank(v.Name) > api.Rank(p.Version.Name) })
}

// OrdinaryTwin returns the field x for the write-only x_wo, or nil.
func (r *Resource) OrdinaryTwin(writeOnly *Field) *Field {
	return At(r.Fields, strings.TrimSuffix(writeOnly.Path(), "_wo"))
}
