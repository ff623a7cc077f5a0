package module

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// input is a field that a module sets.
type input struct {
	*model.Field
	inside inputs
	// fallback is the HCL value that stands in when the caller gives none.
	fallback string
	// fixed is the HCL expression of a field that is not set in its place. given says that it is a
	// constant or a variable, and so depends on no resource.
	fixed string
	given bool
	// inherited is the HCL expression that stands in when the caller gives none, and inheritedFrom
	// the input that it reads.
	inherited, inheritedFrom string
	// implied marks a block that is always written, for the sake of a value in it.
	implied bool
	// own marks an input of the module itself, which is no argument of the resource.
	own bool
}

type inputs []*input

// newInputs takes the fields that a configuration can set. Write-only ones are left out, with the
// versions beside them: a module could pass them on only from ephemeral variables.
func newInputs(fields []*model.Field) inputs {
	var list inputs
	for _, f := range fields {
		twin := model.Named(fields, strings.TrimSuffix(f.Name, "_version"))
		if !f.Output && !f.WriteOnly && (twin == nil || !twin.WriteOnly) {
			list = append(list, &input{Field: f, inside: newInputs(f.Children)})
		}
	}
	return list
}

// extra makes an input that is not a field of the definition.
func extra(name string, kind mapping.Kind, description string, inside ...*input) *input {
	in := &input{Field: &model.Field{Field: &mapping.Field{Name: name, Kind: kind}, Description: description}, inside: inside}
	for _, child := range inside {
		child.Parent = in.Field
	}
	return in
}

func (list inputs) named(name string) *input {
	if i := slices.IndexFunc(list, func(in *input) bool { return in.Name == name }); i >= 0 {
		return list[i]
	}
	return nil
}

// open returns the inputs that the caller can set.
func (list inputs) open() inputs {
	return slices.DeleteFunc(slices.Clone(list), func(in *input) bool { return in.fixed != "" })
}

// trail returns the inputs on the way to a path, or nil if it leads nowhere.
func (list inputs) trail(path string) inputs {
	var trail inputs
	for name := range strings.SplitSeq(path, ".") {
		in := list.named(name)
		if in == nil {
			return nil
		}
		trail, list = append(trail, in), in.inside
	}
	return trail
}

// many reports whether the input is a list of blocks.
func (in *input) many() bool { return in.Kind.Nested() && in.Kind != mapping.Block }

// each is the HCL collection of what an input holds, given its value: nothing for null. A splat,
// unlike a comparison with null, does not let a sensitive value inside a block spread to all of it.
func (in *input) each(value string) string {
	switch {
	case in.Kind == mapping.Map:
		return "coalesce(" + value + ", {})"
	case in.Kind == mapping.List || in.many():
		return "coalesce(" + value + ", [])"
	}
	return value + "[*]"
}

// of is the input's value, given the object that holds it.
func (in *input) of(holder string) string { return cmp.Or(in.fixed, holder+"."+in.Name) }

// role says how an input is declared, which depends on the variable that it is in.
type role int

const (
	// whole inputs stand alone: they have their defaults, and may be required.
	whole role = iota
	// entry inputs belong to one object of a map. All may be unset, since shared ones may fill them.
	entry
	// shared inputs fill those of every entry, and have the defaults.
	shared
)

// within is the role of the inputs inside another. Lists are replaced and never merged.
func (r role) within(in *input) role {
	if in.many() {
		return whole
	}
	return r
}

// declared returns an input's default, which may be "", and whether the caller must set it.
func (in *input) declared(r role) (fallback string, required bool) {
	switch {
	case r == entry:
		return "", false
	case in.fallback != "":
		return in.fallback, false
	case !in.implied:
		return "", in.Required && r == whole
	}
	for _, child := range in.inside.open() {
		if _, required := child.declared(r); required {
			return "", true
		}
	}
	return "{}", false
}

var scalarTypes = map[mapping.Kind]string{
	mapping.String: "string", mapping.Int: "number", mapping.Float: "number", mapping.Bool: "bool", mapping.Map: "map(string)",
}

// typeWith is the input's type, with the given words for a block's object.
func (in *input) typeWith(object string) string {
	switch {
	case in.Kind == mapping.Block:
		return object
	case in.many():
		return "list(" + object + ")"
	case in.Kind == mapping.List && in.Set:
		return "set(" + scalarTypes[in.Elem] + ")"
	case in.Kind == mapping.List:
		return "list(" + scalarTypes[in.Elem] + ")"
	}
	return scalarTypes[in.Kind]
}

// constraint is the input's whole type in HCL.
func (in *input) constraint(r role) string {
	var attributes []argument
	r = r.within(in)
	for _, child := range in.inside.open() {
		text := child.constraint(r)
		if fallback, required := child.declared(r); fallback != "" {
			text = "optional(" + text + ", " + fallback + ")"
		} else if !required {
			text = "optional(" + text + ")"
		}
		attributes = append(attributes, argument{child.Name, text})
	}
	return in.typeWith("object(" + object(attributes) + ")")
}

// place is an input at its path in a variable.
type place struct {
	*input
	path string
	role role
	// trail leads to the input from the variable, and holds both.
	trail inputs
}

// places yields a variable and every input in it that the caller can set.
func (v *variable) places() iter.Seq[place] {
	return func(yield func(place) bool) { place{v.input, v.name, v.role, inputs{v.input}}.walk(yield) }
}

func (p place) walk(yield func(place) bool) bool {
	return yield(p) && !slices.ContainsFunc(p.inside.open(), func(child *input) bool {
		return !place{child, p.path + "." + child.Name, p.role.within(p.input), append(slices.Clip(p.trail), child)}.walk(yield)
	})
}
