package module

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// nameViews gives each renamed resource the facts that its names are made from: a nested list with
// one string for each value that forces replacement. A value that is unset, or that means the same
// to the provider, gives no string, so a field that is new to the module renames nothing.
//
// The strings decide the names of existing objects. Writing them in another way replaces them all.
func nameViews(v *variant) []argument {
	var views []argument
	for _, res := range v.resources {
		if res.renamed {
			views = append(views, argument{res.name, list(res.facts(res.inputs, "entry"))})
		}
	}
	return views
}

// mayName reports whether an input may be part of a name. A secret never is, since a name is
// public; nor is a field whose changes are ignored, or one that another resource supplies.
func (res *resource) mayName(in *input) bool {
	path := traversal(in.Field)
	ignored := slices.ContainsFunc(res.ignored, func(at string) bool { return path == at || strings.HasPrefix(path, at+"[") })
	return res.renamed && !in.Sensitive && !ignored && (in.fixed == "" || in.given)
}

// facts lists the expressions for one block.
func (res *resource) facts(all inputs, holder string) []string {
	var facts []string
	for _, in := range all {
		value, label := in.each(in.of(holder)), in.Path()
		if in.OmitIfZero != "" {
			value = "[for item in " + value + " : item if item." + in.OmitIfZero + " != 0]"
		}
		named := res.mayName(in) && in.Replaces()
		if res.mayName(in) && !named && in.CannotClear() {
			facts = append(facts, presenceFact(in, value, label))
		}
		if !in.Kind.Nested() {
			if named {
				facts = append(facts, leafFact(in, value, label))
			}
			continue
		}
		inside := res.facts(in.inside, "block")
		counts := named && (in.many() || in.Present() && in.ServerDefault == nil)
		switch {
		case len(inside) == 0 && !counts:
		case in.many():
			filter := " if length(facts) > 0"
			if counts {
				filter = ""
			}
			facts = append(facts, fmt.Sprintf(`[for i, facts in [for block in %s : sort(flatten(%s))] : "%s=${jsonencode(facts)}"%s]`,
				value, list(inside), label+index(in, "i"), filter))
		case counts:
			inside = append(inside, hcltext.Quote(label))
			fallthrough
		default:
			facts = append(facts, "[for block in "+value+" : "+list(inside)+"]")
		}
	}
	return facts
}

// presenceFact says only that an input is set. A name cannot know what came before it, so setting
// such an input renames too.
func presenceFact(in *input, values, label string) string {
	if in.Kind == mapping.String {
		values += ` : ` + hcltext.Quote(label) + ` if v != ""`
	} else {
		values += " : " + hcltext.Quote(label)
	}
	return "distinct([for v in " + values + "])"
}

// index puts an item's place in its fact, if order means something.
func index(in *input, name string) string {
	if in.Orderless() {
		return ""
	}
	return ".${" + name + "}"
}

// leafFact is the expression for a scalar, list or map.
func leafFact(in *input, values, label string) string {
	var tests []string
	switch {
	case in.Kind == mapping.List:
		label += index(in, "k")
	case in.Kind == mapping.Map:
		label += ".${k}"
		for _, key := range in.ServerKeys {
			if key.Key != "" && key.Value != "" {
				tests = append(tests, "!(k == "+hcltext.Quote(key.Key)+" && v == "+hcltext.Quote(key.Value)+")")
			}
		}
	case usual(in.Field) != nil:
		tests = append(tests, "v != "+hcltext.Line(usual(in.Field)))
	case in.Kind == mapping.String || !in.Nullable && !in.Computed:
		tests = append(tests, "v != "+hcltext.Line(mapping.Zero(in.Kind)))
	}
	fact := "[for k, v in " + values + ` : "` + label + `=${jsonencode(v)}"`
	if len(tests) > 0 {
		fact += " if " + strings.Join(tests, " && ")
	}
	return fact + "]"
}

// usual is the value that the provider takes for the same as leaving a field out, or nil.
func usual(f *model.Field) any {
	if f.Parent != nil {
		if v := mapping.First(usual(f.Parent))[f.Name]; v != nil {
			return v
		}
	}
	if f.ServerDefault != nil {
		return f.ServerDefault
	}
	return f.Default
}
