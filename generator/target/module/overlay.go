package module

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// overlayViews gives each map of objects a local value, in which the shared values fill its entries.
func overlayViews(v *variant) []argument {
	var views []argument
	for _, res := range v.resources {
		if res.key != nil {
			views = append(views, argument{res.name, overlay(res.inputs.open(), "entry", "var."+res.sharedName())})
		}
	}
	return views
}

// overlay lays one object over another of the same type. It chooses each value by itself, and uses
// no function that makes a whole object unknown or sensitive because one value in it is.
func overlay(list inputs, own, base string) string {
	var attributes []argument
	for _, in := range list {
		mine, theirs := in.of(own), in.of(base)
		// An entry that sets a rival has made its choice, and must not inherit the other as well.
		var chosen []string
		for _, other := range list {
			if other != in && (in.excludes(other) || other.excludes(in)) {
				chosen = append(chosen, other.isSet(own))
			}
		}
		rival := strings.Join(chosen, " || ")
		switch {
		case in.Kind == mapping.Block && rival != "":
			theirs = "[for block in " + in.each(theirs) + " : block if !(" + rival + ")]"
		case in.Kind == mapping.Block:
			theirs = in.each(theirs)
		case in.Kind == mapping.Map:
			mine = "merge(" + theirs + ", " + mine + ")"
			fallthrough
		default:
			if rival != "" {
				theirs = "(" + rival + " ? null : " + theirs + ")"
			}
			attributes = append(attributes, argument{in.Name, in.isSet(own) + " ? " + mine + " : " + theirs})
			continue
		}
		inside := overlay(in.inside.open(), "both[0]", "element(both, 1)")
		attributes = append(attributes, argument{in.Name, "[for both in chunklist(concat(" + in.each(mine) + ", " + theirs + "), 2) : " + inside + "]"})
	}
	return object(attributes)
}

// excludes reports whether the provider refuses another input together with this one.
func (in *input) excludes(other *input) bool {
	return slices.Contains(model.Dotted(slices.Concat(in.Conflicts, in.ExactlyOneOf)...), other.Path())
}
