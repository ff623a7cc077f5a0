package container

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// A taint that appears on a pool is drift. But one that was there when this provider took the pool over,
// and that the configuration does not declare, is someone else's, and HashiCorp's provider leaves it
// alone. Such a taint is untracked: state has it in effective_taints, and not in taint.

// nodeConfigs returns the node_config of a pool or cluster under "", and that of each listed pool under its name.
func nodeConfigs(attrs mapping.Object) map[string]mapping.Object {
	all := map[string]mapping.Object{"": mapping.First(attrs["node_config"])}
	for _, pool := range blocks(attrs["node_pool"]) {
		if name := mapping.Text(pool["name"]); name != "" {
			all[name] = mapping.First(pool["node_config"])
		}
	}
	maps.DeleteFunc(all, func(_ string, nodes mapping.Object) bool { return nodes == nil })
	return all
}

func hasTaint(list, taint any) bool {
	return slices.ContainsFunc(mapping.Items(list), func(other any) bool {
		return mapping.Dig(other, "key") == mapping.Dig(taint, "key") && mapping.Dig(other, "effect") == mapping.Dig(taint, "effect")
	})
}

// keepUntracked takes the untracked taints out of what has just been read.
func keepUntracked(run *lifecycle.Run) {
	if run.Prior == nil {
		return
	}
	s, prior, declared := run.Scope(), nodeConfigs(run.Prior), nodeConfigs(run.Config)
	field := s.Fields.Named("node_config")
	for name, nodes := range nodeConfigs(run.Attrs) {
		before := prior[name]
		nodes["taint"] = slices.DeleteFunc(slices.Clone(mapping.Items(nodes["taint"])), func(taint any) bool {
			if s.Enter(field, 0, nodes).IsServerItem(field.Fields.Named("taint"), taint) {
				return false // the definition's server_items take care of it
			}
			known := hasTaint(before["effective_taints"], taint)
			return known && !hasTaint(before["taint"], taint) && !hasTaint(declared[name]["taint"], taint)
		})
	}
}

// onlyImported reports whether all the taints in state came with an import.
func onlyImported(private *mapping.PrivateState) bool {
	for address := range private.Drifted {
		if strings.HasSuffix(address, ".taint") {
			return false
		}
	}
	return private.Imported
}

// SpareImportedTaints plans for the taints of an imported pool to stay, if the configuration declares none.
func SpareImportedTaints(change *lifecycle.Change) error {
	clears := slices.IndexFunc(change.FieldChanges, func(field *plan.FieldChange) bool {
		return field.Field.Name == "taint" && field.Pending && mapping.IsEmpty(field.New)
	})
	if clears < 0 || !onlyImported(change.Private()) {
		return nil
	}
	untracked := mapping.AsObject(mapping.Known(change.Prior))
	untrack(untracked, change.Planned)
	table := change.FieldChanges[clears].Scope.Resource
	without, err := plan.Make(table, change.Settings, untracked, change.Config, change.Private())
	if err == nil && !without.Changed {
		without.Planned = mapping.AsObject(mapping.Known(change.Prior))
		*change.Result = *without
	}
	change.Warnings = append(change.Warnings, "node_config.taint: the taints that came with the import are not in the "+
		"configuration, and stay on the nodes. To remove them, declare them, apply, and then delete the blocks.")
	return err
}

// untrack empties taint in state wherever the plan has none.
func untrack(state, planned mapping.Object) {
	after := nodeConfigs(planned)
	for name, nodes := range nodeConfigs(state) {
		if after[name] != nil && mapping.IsEmpty(after[name]["taint"]) {
			nodes["taint"] = []any{}
		}
	}
}

// KeepImportedTaints drops the request that would remove those taints. They become untracked instead.
func KeepImportedTaints(_ context.Context, run *lifecycle.Run) error {
	wrapper := mapping.AsObject(mapping.Dig(run.Request.Body, "taints"))
	if wrapper != nil && mapping.IsEmpty(wrapper["taints"]) && onlyImported(run.Private) {
		run.Request, run.Prior = nil, mapping.AsObject(mapping.Known(run.Prior))
		untrack(run.Prior, run.Attrs)
	}
	return nil
}
