package module

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// resourceView is a resource block. Its values are HCL.
type resourceView struct {
	Type, Name string
	// Meta has count or for_each, and the provider where Terraform cannot tell it from the type.
	Meta []argument
	Body bodyView

	CreateBeforeDestroy bool
	IgnoreChanges       string
	Preconditions       []conditionView
}

type bodyView struct {
	Arguments []argument
	Blocks    []dynamicView
}

type dynamicView struct {
	Name, ForEach string
	Body          bodyView
}

func resourceViews(v *variant) []resourceView {
	var views []resourceView
	for _, res := range v.resources {
		view := resourceView{Type: res.model.Type, Name: res.name, CreateBeforeDestroy: res.renamed, IgnoreChanges: strings.Join(res.ignored, ", ")}
		if res.key == nil {
			view.Meta = []argument{{"count", "var." + createInput + " ? 1 : 0"}}
			view.Body = body(res.inputs, func(in *input) string { return "var." + res.variableName(in) })
		} else {
			// A conditional here would need both of its results to have one type.
			view.Meta = []argument{{"for_each", "{ for key, entry in local." + res.name + " : key => entry if var." + createInput + " }"}}
			view.Body, view.Preconditions = body(res.inputs, within("each.value")), preconditions(res)
		}
		if implied, _, _ := strings.Cut(res.model.Type, "_"); implied != v.provider.Name {
			view.Meta = append(view.Meta, argument{"provider", v.provider.Name})
		}
		views = append(views, view)
	}
	return views
}

func within(holder string) func(*input) string {
	return func(in *input) string { return in.of(holder) }
}

// body sets each input from its value. A block that is null is not written.
func body(list inputs, value func(*input) string) bodyView {
	var view bodyView
	for _, in := range list {
		switch {
		case in.own:
		case in.Kind.Nested():
			view.Blocks = append(view.Blocks, dynamicView{in.Name, in.each(in.orInherited(value(in))), body(in.inside, within(in.Name+".value"))})
		default:
			view.Arguments = append(view.Arguments, argument{in.Name, cmp.Or(in.fixed, in.orInherited(value(in)))})
		}
	}
	return view
}

// preconditions ask for the required inputs, which the type cannot: they have two places to come from.
func preconditions(res *resource) []conditionView {
	var views []conditionView
	for _, in := range res.inputs.open() {
		if fallback, _ := in.declared(shared); in.Required && fallback == "" {
			message := fmt.Sprintf(`"The entry ${each.key} of %s needs %s. Set it there or in %s."`, res.name, in.Name, res.sharedName())
			views = append(views, conditionView{in.isSet("each.value"), message})
		}
	}
	return views
}

// isSet is the HCL condition that an object has a value for the input.
func (in *input) isSet(holder string) string {
	if in.Kind == mapping.Block {
		return "length(" + in.each(in.of(holder)) + ") > 0"
	}
	return in.of(holder) + " != null"
}
