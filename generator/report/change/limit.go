package change

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
)

// limits compares which values a field accepts.
func (c *comparison) limits(old, f *model.Field) {
	least := old.MinItems
	if old.Required && old.Kind.Nested() {
		least = max(least, 1)
	}
	if f.MinItems > least {
		c.find(minimumGrew, f.Path(), fieldAt(f, "min_size"), "has a minimum size of %d in place of %d", f.MinItems, least)
	}
	if f.MaxItems > 0 && (old.MaxItems == 0 || f.MaxItems < old.MaxItems) {
		was := "none"
		if old.MaxItems > 0 {
			was = strconv.Itoa(old.MaxItems)
		}
		c.find(maximumShrank, f.Path(), fieldAt(f, "max_size", "type"), "has a maximum size of %d in place of %s", f.MaxItems, was)
	}
	was, now := old.Enum, f.Enum
	switch {
	case len(now) == 0:
	case len(was) == 0:
		c.find(validationAdded, f.Path(), fieldAt(f, "enum_values", "validation", "item_validation", "item_type"), "now takes only %s", markdown.Codes(now, "or"))
	case len(without(was, now)) > 0:
		c.find(enumRemoved, f.Path(), fieldAt(f, "enum_values", "validation", "item_validation", "item_type"), "no longer takes %s", markdown.Codes(without(was, now), "or"))
	}
	for _, check := range checks(f) {
		if !slices.ContainsFunc(checks(old), func(was *model.Hook) bool { return accepts(check, was) }) {
			c.find(validationAdded, f.Path(), check.Pos, "must now pass %s", markdown.Code(check.Ref))
		}
	}
}

// checks leaves out the one that stands for an Enum.
func checks(f *model.Field) []*model.Hook {
	return slices.DeleteFunc(slices.Concat(f.Checks, f.ItemChecks), func(h *model.Hook) bool { return h.Builtin == "OneOf" })
}

// accepts reports whether a check is sure to accept all that an earlier one did.
func accepts(check, earlier *model.Hook) bool {
	if sameHook(check, earlier) {
		return true
	}
	name, low, high := bounds(check)
	wasName, wasLow, wasHigh := bounds(earlier)
	return name != "" && name == wasName && low <= wasLow && high >= wasHigh
}

// sameHook is true of two spellings of one built-in too, and of a hook that has been supplied since.
func sameHook(a, b *model.Hook) bool {
	return a.Go != "" && a.Go == b.Go || a.Ref != "" && a.Ref == b.Ref
}

// bounds reads a range check, built in or not. measure says what it limits, and is "" for other checks.
func bounds(h *model.Hook) (measure string, low, high float64) {
	name, args := h.Builtin, fmt.Sprintln(h.Args...)
	if name == "" { // as in validation.FloatBetween(0, 1)
		name, args, _ = strings.Cut(strings.NewReplacer(",", " ", ")", " ").Replace(h.Ref), "(")
		_, name, _ = strings.Cut(name, ".")
	}
	low, high = math.Inf(-1), math.Inf(1)
	for suffix, into := range map[string][]any{"Between": {&low, &high}, "AtLeast": {&low}, "AtMost": {&high}} {
		if measure, ok := strings.CutSuffix(name, suffix); ok {
			if _, err := fmt.Sscanln(args, into...); err == nil {
				return measure, low, high
			}
		}
	}
	return "", 0, 0
}
