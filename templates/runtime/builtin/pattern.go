package builtin

import (
	"regexp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// IgnorePattern compares two values once every match of a pattern is removed from both.
func IgnorePattern(pattern string) mapping.EqualHook {
	expression := regexp.MustCompile(pattern) // checked when generating
	without := func(v any) string { return expression.ReplaceAllString(mapping.Text(v), "") }
	return func(_ *mapping.Scope, state, config any) bool { return without(state) == without(config) }
}
