package model

import (
	"cmp"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const defaultMinutes = 20

func (b *builder) waits() {
	def, table := b.def, b.resource.Table
	async := cmp.Or(def.Async, b.product.Def.Async)
	b.timeouts(async)
	if ready := def.Ready; ready != nil {
		table.Ready = &lifecycle.Status{Path: ready.Status, Done: ready.Done, Failed: ready.Failed, Errors: ready.Errors, DeleteFailed: ready.DeleteFailed}
	}
	if async == nil {
		return
	}
	waits := func(action string) bool { return !async.Has("actions") || slices.Contains(async.Actions, action) }
	actions := lifecycle.Actions{Create: waits("create"), Update: waits("update"), Delete: waits("delete")}
	switch {
	case actions == lifecycle.Actions{}:
	case async.Type == "PollAsync":
		table.Poll = &lifecycle.Poll{Actions: actions, Times: async.TargetOccurrences, Tolerant: async.SuppressError}
		if actions.Create || actions.Update {
			b.bind(&table.Poll.Existence, "check_response_func_existence", cmp.Or(async.CheckExistence, "exists"), &async.Source)
		}
		if actions.Delete {
			b.bind(&table.Poll.Absence, "check_response_func_absence", cmp.Or(async.CheckAbsence, "absent"), &async.Source)
		}
	default:
		b.operation(async, actions)
	}
}

func (b *builder) operation(async *api.Async, actions lifecycle.Actions) {
	product := b.product.Def
	def := cmp.Or(async.Operation, &api.Operation{})
	described := def.Style != "" || def.Status != "" || def.Poller != ""
	known, path, understood := mmv1.Styles[def.Style], def.BaseURL, true
	// In Magic Modules one resource configures the product's poller, unless a hand-written one replaces it.
	first := slices.IndexFunc(product.Resources, func(r *api.Resource) bool { return r.AutogenAsync })
	implied, isImplied := mmv1.StyleOf(product)
	switch {
	case described:
	case isImplied:
		known, path = implied, ""
	case first >= 0:
		if shared := cmp.Or(product.Resources[first].Async, product.Async); shared != nil && shared.Operation != nil {
			path = shared.Operation.BaseURL
		}
	default:
		understood = false
	}
	op := &lifecycle.Operation{Actions: actions, Path: cmp.Or(path, known.Path), ID: cmp.Or(def.ID, "name"), SaveAs: api.Snake(def.SaveAs), Status: known.Status}
	op.Status.Path, op.Status.Failed = cmp.Or(def.Status, op.Status.Path), def.Failed
	if def.Has("done") {
		op.Status.Done = def.Done
	}
	if def.Has("errors") {
		op.Status.Errors = def.Errors
	}
	b.resource.Table.Operation = op
	switch {
	case def.Poller != "":
		b.bind(&op.Poller, "poller", def.Poller, &def.Source)
	case known.Poller != "":
		op.Path = ""
		b.bindBuiltin(&op.Poller, calling(known.Poller, known.Args...))
	case !understood:
		b.bind(&op.Poller, "poller", product.Name+"Poller", &async.Source)
	}
	b.bind(&op.Retry, "operation_retry", product.OperationRetry, &product.Source)
}

// timeouts takes the resource's own unless they say nothing. A missing limit is 20 minutes, where
// Magic Modules would make it 0.
func (b *builder) timeouts(async *api.Async) {
	minutes := func(t *api.Timeouts) Timeouts {
		t = cmp.Or(t, &api.Timeouts{})
		return Timeouts{cmp.Or(t.Insert, defaultMinutes), cmp.Or(t.Update, defaultMinutes), cmp.Or(t.Delete, defaultMinutes)}
	}
	r := b.resource
	r.Timeouts = minutes(b.def.Timeouts)
	if r.Timeouts == minutes(nil) && async != nil && async.Operation != nil {
		r.Timeouts = minutes(async.Operation.Timeouts)
	}
	labelled := slices.ContainsFunc(r.Table.Mapping.Fields, func(f *mapping.Field) bool { return f.Labels != nil && f.Labels.Merged != "" })
	if !b.updatable() && !labelled && len(b.def.VirtualFields) == 0 {
		r.Timeouts.Update = 0
	}
}
