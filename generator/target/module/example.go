package module

import (
	"maps"
	"path"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
)

// example checks the example's inputs against a variant, and keeps them in the order of its variables.
// What does not fit is only a warning, so that an example never holds up a change to a resource.
func (r *resolver) example(of *variant, values map[string]*api.Value) {
	var known []string
	for _, v := range of.variables {
		known = append(known, v.name)
		value := values[v.name]
		if value == nil {
			if _, required := v.declaration(); required {
				r.Warnf(r.def.At("example"), "the example lacks %s, which is required", v.name)
			}
			continue
		}
		write := func(_ string, n *yaml.Node) (string, error) { return literal(v.input, v.role, n) }
		text, err := write("", value.Node)
		if v.role == entry {
			text, err = entries(v.name, value.Node, write)
		}
		if err != nil {
			r.Warnf(value.Pos, "the example goes without %s: %v", v.name, err)
			continue
		}
		of.example = append(of.example, argument{v.name, text})
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(known, name) {
			r.Warnf(values[name].Pos, "the example sets %s, which is not an input of every variant that uses it%s", name, api.Suggest(name, known))
		}
	}
}

// exampleView is a configuration that calls a variant. Its values are HCL.
type exampleView struct {
	Terraform, Source string
	// Objects are the inputs that have keys to check. Each is a local value, so that it is written once.
	Objects   []argument
	Arguments []argument
}

func newExample(of *variant) exampleView {
	view := exampleView{Terraform: of.provider.Terraform, Source: hcltext.Quote(path.Join("../..", of.dir) + "/")}
	var checked []argument
	for _, given := range of.example {
		if v := of.variables[slices.IndexFunc(of.variables, func(v *variable) bool { return v.name == given.Name })]; v.Kind.Nested() {
			view.Objects = append(view.Objects, given)
			given.Value = "local." + given.Name
			checked = append(checked, given)
		}
		view.Arguments = append(view.Arguments, given)
	}
	if len(checked) > 0 && !slices.ContainsFunc(of.example, func(given argument) bool { return given.Name == keysInput }) {
		view.Arguments = append(view.Arguments, argument{keysInput, "jsonencode(" + object(checked) + ")"})
	}
	return view
}
