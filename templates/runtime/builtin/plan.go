package builtin

import (
	"context"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// OnlyGrows is for a number that the API raises and never lowers, such as a disk's size. The path may
// lead through single blocks. A lower number forces replacement only if it is known to be an edit:
// otherwise someone may have raised the server's.
func OnlyGrows(path string) lifecycle.PlanHook {
	return func(change *lifecycle.Change) error {
		have, _ := mapping.Dig(change.Prior, path).(int64)
		want, known := mapping.Dig(change.Planned, path).(int64)
		switch {
		case !known || want >= have:
		case change.Edited(path):
			var steps plan.Path
			for name := range strings.SplitSeq(path, ".") {
				steps = append(steps, name, 0)
			}
			change.Replace = append(change.Replace, steps[:len(steps)-1])
		default:
			change.Keep(path, "it is higher on the server, and cannot be lowered")
		}
		return nil
	}
}

// ReplaceIfEdited lets a difference in a field replace the object only if it is known to be an edit.
// It is for a field that an earlier provider let differ from the object. The path has no indexes.
func ReplaceIfEdited(path string) lifecycle.PlanHook {
	return func(change *lifecycle.Change) error {
		for _, cause := range change.Replace {
			address := plan.Address(change.Fields, cause)
			steps := strings.Split(address, ".")
			block := strings.Join(steps[:len(steps)-1], ".")
			// A block that comes or goes is not a difference in its field.
			stays := block == "" || !mapping.IsEmpty(mapping.Dig(change.Prior, block)) && !mapping.IsEmpty(mapping.Dig(change.Config, block))
			if strings.Join(slices.DeleteFunc(steps, mapping.IsNumber), ".") == path && stays && !change.Edited(address) {
				change.Keep(address, "no update can change it")
			}
		}
		return nil
	}
}

// KeepAdditions is for a server that fills unset fields by rules too many to list. A replacement
// would only get the same values again.
func KeepAdditions(_ context.Context, run *lifecycle.Run) error {
	run.KeepAdditions = true
	return nil
}
