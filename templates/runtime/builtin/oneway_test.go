package builtin

import (
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// changeOf is a plan that takes box.it from one value to another.
func changeOf(before, after any) *lifecycle.Change {
	boxed := func(v any) object { return object{"box": []any{object{"it": v}}} }
	return &lifecycle.Change{Prior: boxed(before), Result: &plan.Result{Planned: boxed(after)}}
}

func TestOneWayChanges(t *testing.T) {
	for _, c := range []struct {
		hook          func(string) lifecycle.PlanHook
		before, after any
		replaces      bool
	}{
		{OnlyGains, false, true, false},
		{OnlyGains, true, true, false},
		{OnlyGains, true, false, true},
		{OnlyGains, true, nil, true},
		{OnlyGains, true, mapping.Unknown, false},
		{OnlyGains, []any{"a"}, []any{"b", "a"}, false},
		{OnlyGains, []any{"a", "b"}, []any{"b", "c"}, true},
		{OnlyGains, []any{"a"}, nil, true},
		{OnlyGains, []any{"a"}, []any{mapping.Unknown}, false},

		{OnlyWidens, "10.0.1.0/24", "10.0.0.0/16", false},
		{OnlyWidens, "10.0.0.0/24", "10.0.0.0/24", false},
		{OnlyWidens, "10.0.0.0/16", "10.0.0.0/24", true},
		{OnlyWidens, "10.0.1.0/24", "10.1.0.0/16", true},
		{OnlyWidens, "10.0.1.0/24", mapping.Unknown, false},

		{OnlyUpgrades, "REDIS_6_X", "REDIS_7_0", false},
		{OnlyUpgrades, "REDIS_7_2", "REDIS_7_0", true},
		{OnlyUpgrades, "1.9", "1.10", false},
		{OnlyUpgrades, "1.10", "1.9", true},
		{OnlyUpgrades, "7.2", "7", false},
		{OnlyUpgrades, "7.2", "latest", false},
		{OnlyUpgrades, "7.2", mapping.Unknown, false},

		{SetOnce, nil, "a", false},
		{SetOnce, "a", "a", false},
		{SetOnce, "a", nil, false},
		{SetOnce, "a", "b", true},
		{SetOnce, "a", mapping.Unknown, true},
	} {
		var want []plan.Path
		if c.replaces {
			want = []plan.Path{{"box", 0, "it"}}
		}
		change := changeOf(c.before, c.after)
		err := c.hook("box.it")(change)
		check(t, []any{c.before, c.after}, want, change.Replace, err)
	}
}

func TestNeverGoesBack(t *testing.T) {
	for _, c := range []struct {
		before, after any
		want          []string
	}{
		{"A", "C", nil},
		{"B", "B", nil},
		{"B", nil, nil},
		{"B", mapping.Unknown, nil},
		{"C", "A", []string{"The apply will fail: box.it cannot go back from C to A"}},
	} {
		change := changeOf(c.before, c.after)
		err := NeverGoesBack("box.it", "A, B, C")(change)
		check(t, []any{c.before, c.after}, c.want, change.Warnings, err)
	}
}
