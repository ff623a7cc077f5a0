package builtin

import (
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

var fleet = &lifecycle.Resource{
	Calls: []*lifecycle.Call{{Name: "edit"}},
	Hooks: lifecycle.Hooks{Plan: []lifecycle.PlanHook{OnlyIfEdited("pool.size")}},
	Mapping: &mapping.Resource{Fields: mapping.Fields{
		{Name: "pool", API: "pools", Kind: mapping.Blocks, KeyedBy: []string{"name"}, Fields: mapping.Fields{
			{Name: "name", API: "name", Kind: mapping.String},
			{Name: "size", API: "size", Kind: mapping.String, Update: []mapping.Route{{Call: "edit", As: "size"}}},
		}},
	}},
}

// pools takes names and sizes in turn.
func pools(values ...string) object {
	var items []any
	for i := 0; i < len(values); i += 2 {
		items = append(items, object{"name": values[i], "size": values[i+1]})
	}
	return object{"pool": items}
}

func TestOnlyIfEdited(t *testing.T) {
	state := pools("a", "small", "b", "small")
	want := func(situation string, private *mapping.PrivateState, config, planned object) *lifecycle.Change {
		t.Helper()
		change, err := fleet.Plan(nil, state, config, private)
		if err != nil {
			t.Fatal(err)
		}
		check(t, situation, planned, change.Planned, nil)
		return change
	}
	unsent := pools("b", "large", "a", "small")
	want("an object of our own", &mapping.PrivateState{Created: true}, unsent, unsent)
	want("after an apply that held nothing back", &mapping.PrivateState{Applied: true}, unsent, unsent)
	want("after an import", &mapping.PrivateState{Imported: true}, unsent, state)

	private := &mapping.PrivateState{}
	change := want("another provider's state", private, unsent, state)
	check(t, "warnings", 1, len(change.Warnings), nil)

	// An apply of some other change stores the pools in the configuration's order.
	state, private.Writing = pools("b", "small", "a", "small"), change.Writing
	private.Commit()
	change = want("the same value after an apply", private, unsent, state)
	check(t, "the note is kept", private.Written, change.Writing, nil)
	edited := pools("b", "huge", "a", "small")
	want("an edit of that value", private, edited, edited)
	want("the same value in another block", private, pools("b", "large", "a", "large"), pools("b", "small", "a", "large"))
}
