package module

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// variable is a top-level input. One with the role entry is a map of its block.
type variable struct {
	*input
	name string
	role role
	// of is nil for the variables that every module has.
	of *resource
}

// The names that every module uses.
const (
	createInput = "create"
	keysInput   = "check_keys"
	keysOutput  = "unknown_keys"
)

// reserved has the names that Terraform keeps for the arguments of a module block.
var reserved = []string{"source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals", "provider"}

// ownLocal matches the local values of keys.tf. A resource with each has one of its own name.
var ownLocal = regexp.MustCompile(`^(known_keys|unknown_keys|written(_\d)?)$`)

// variableName is the name of the variable for a field that has one of its own.
func (res *resource) variableName(in *input) string {
	if slices.Contains(reserved, in.Name) || in.Name == "timeouts" {
		return res.name + "_" + in.Name
	}
	return in.Name
}

func (res *resource) sharedName() string { return res.name + sharedSuffix }

const sharedSuffix = "_defaults"

// variables lists a variant's variables, and reports names that clash.
func (r *resolver) variables(v *variant) {
	seen := map[string]api.Pos{}
	add := func(in *input, name string, role role, of *resource, pos api.Pos) {
		r.claim(seen, "input", name, identifier, pos)
		v.variables = append(v.variables, &variable{in, name, role, of})
	}
	create := extra(createInput, mapping.Bool, "Whether the module makes anything.")
	keys := extra(keysInput, mapping.String, "Inputs to search for misspelt keys, which Terraform drops in silence: `jsonencode({ NAME = VALUE })`.")
	create.fallback, keys.fallback, keys.Sensitive = "true", `"{}"`, true
	add(create, createInput, whole, nil, r.def.Pos)
	add(keys, keysInput, whole, nil, r.def.Pos)

	for _, res := range v.resources {
		alone := res.alone
		if res.key == nil {
			alone = res.inputs.open()
		}
		for _, in := range alone {
			add(in, res.variableName(in), whole, res, cmp.Or(in.Pos, res.pos))
		}
		if res.key == nil {
			continue
		}
		if slices.Contains(reserved, res.name) {
			r.Errorf(res.pos, "Terraform does not allow an input named %s", res.name)
		}
		if ownLocal.MatchString(res.name) {
			r.Errorf(res.pos, "the module uses the local value %s itself; give the resource another name", res.name)
		}
		entries := extra(res.name, mapping.Block, fmt.Sprintf("One `%s` for each entry. Its key gives the `%s`, and must be known when planning.", res.model.Type, res.key.Name))
		defaults := extra(res.sharedName(), mapping.Block, "Values for every entry of `"+res.name+"` that does not set its own. Blocks and maps are merged key by key, and lists are not.")
		entries.inside, defaults.inside, defaults.implied = res.inputs, res.inputs, true
		add(entries, res.name, entry, res, res.pos)
		add(defaults, res.sharedName(), shared, res, res.pos)
	}

	outputs := map[string]api.Pos{keysOutput: r.def.Pos}
	for _, out := range v.outputs {
		r.claim(outputs, "output", out.name, identifier, out.pos)
	}
}

// wrap makes the type of a map's entries into the variable's own.
func (v *variable) wrap(text string) string {
	if v.role == entry {
		return "map(" + text + ")"
	}
	return text
}

// declaration returns the variable's default, which may be "", and whether the caller must set it.
func (v *variable) declaration() (fallback string, required bool) {
	if v.role == entry {
		return "{}", false
	}
	return v.declared(v.role)
}

// shown is declaration for any input in the variable, as a caller meets it: an entry has the
// shared values filled in.
func (v *variable) shown(p place) (fallback string, required bool) {
	switch {
	case len(p.trail) == 1:
		return v.declaration()
	case p.role == entry:
		fallback, _ = p.declared(shared)
		return fallback, p.Required && fallback == ""
	}
	return p.declared(p.role)
}

// variableView is a variable block. Its fields are HCL, and Default is "" for a required one.
type variableView struct {
	Name, Description, Type, Default string
	Nullable, Sensitive              bool
	Validations                      []conditionView
}

type conditionView struct{ Condition, Message string }

func variableViews(of *variant) []variableView {
	var views []variableView
	for _, v := range of.variables {
		view := variableView{
			Name: v.name, Description: hcltext.Quote(describe(v.Description, v.name)), Type: v.wrap(v.constraint(v.role)),
			// Inside a block, the provider's own schema keeps a sensitive value out of plans.
			Sensitive: v.Sensitive && !v.Kind.Nested(), Validations: validations(v),
		}
		var required bool
		view.Default, required = v.declaration()
		if view.Default == "" && !required {
			view.Default, view.Nullable = "null", true
		}
		views = append(views, view)
	}
	return views
}

// describe puts a description on one line.
func describe(description, name string) string {
	if text := strings.Join(strings.Fields(description), " "); text != "" {
		return text
	}
	return "The `" + name + "` attribute."
}

// outputView is an output block. Its fields are HCL.
type outputView struct {
	Name, Description, Value string
	Sensitive                bool
}

func outputViews(v *variant) []outputView {
	var views []outputView
	for _, out := range v.outputs {
		read := func(object string) string {
			if out.field.Parent == nil {
				return object + "." + out.field.Name
			}
			return "try(" + object + "." + traversal(out.field) + ", null)"
		}
		value := "one([for item in " + out.of.address() + " : " + read("item") + "])"
		if out.of.key != nil {
			value = "{ for key, item in " + out.of.address() + " : key => " + read("item") + " }"
		}
		views = append(views, outputView{out.name, hcltext.Quote(out.description()), value, out.sensitive})
	}
	return views
}

func (out *result) description() string {
	text := describe(out.field.Description, out.field.Path())
	if out.of.key != nil {
		return text + " One for each key of `" + out.of.name + "`."
	}
	return text
}
