package change

import (
	"cmp"
	"slices"

	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/generator/target/module"
)

const (
	callsFail    = "Calls of the module that worked now fail."
	plansChange  = "Calls that had an empty plan now show a change, or a replacement."
	waitForMajor = "Keep the module as it was, through its entry in `downstreams.yaml`, until a major release."
)

var moduleRules = []*Rule{
	rule(Breaking, "module-variant-removed", callsFail, waitForMajor),
	rule(Breaking, "module-provider", "State and provider blocks name the old provider.", "Keep the old one with `provider_namespace`."),
	rule(Breaking, "module-input-removed", callsFail, waitForMajor),
	rule(Breaking, "module-input-required", callsFail, "Give the input a value under `defaults`."),
	rule(Breaking, "module-input-type", callsFail, waitForMajor),
	rule(Breaking, "module-input-narrowed", callsFail, leaveToAPI),
	rule(Breaking, "module-input-default", plansChange, "Keep the old value under `defaults`."),
	rule(Breaking, "module-value", plansChange, waitForMajor),
	rule(Breaking, "module-renames", "Objects get other names, and so are replaced.", waitForMajor),
	rule(Breaking, "module-resource-removed", "The next apply destroys those objects.", waitForMajor),
	rule(Breaking, "module-output-removed", callsFail, waitForMajor),
	rule(Breaking, "module-output-changed", "Expressions that use the output may fail, or get another value.", "Add an output with a new name."),
}

var otherModuleRule = rule(Breaking, "module-changed", plansChange, waitForMajor)

// CompareModules finds what differs for the callers of a module.
func CompareModules(before, after *target.Input) *Result {
	result, name := &Result{}, after.Downstream.Name
	for _, c := range module.Changes(before, after) {
		text := c.Message + ", in " + markdown.Codes(c.Variants, "and")
		result.Changes = append(result.Changes, Change{Kind: Changed, Product: name, What: "module", Resource: name, Field: c.Subject, Text: text})
		if !c.Breaking {
			continue
		}
		var known *Rule
		if i := slices.IndexFunc(moduleRules, func(r *Rule) bool { return r.Name == c.Rule }); i >= 0 {
			known = moduleRules[i]
		}
		result.Findings = append(result.Findings, Finding{cmp.Or(known, otherModuleRule), name, name, c.Subject, text, c.Pos})
	}
	return result
}
