package builtin

import (
	"context"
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

// KeepAdditions is for a server that fills unset fields by rules too many to list. A replacement
// would only get the same values again.
func KeepAdditions(_ context.Context, run *lifecycle.Run) error {
	run.KeepAdditions = true
	return nil
}
