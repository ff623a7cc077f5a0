package model

import (
	"cmp"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const defaultMinutes = 20

// style is a known kind of operation.
type style struct {
	path   string
	poller call
	status lifecycle.Status
}

var (
	doneFlag   = lifecycle.Status{Path: "done", Done: []string{"true"}, Errors: []string{"error"}}
	doneStatus = lifecycle.Status{Path: "status", Done: []string{"DONE"}, Errors: []string{"error"}}

	standardStyle = style{path: "{{op_id}}", status: doneFlag}
	locatedStyle  = style{poller: calling("LocatedOperation"), status: doneFlag}
	computeStyle  = style{poller: calling("ComputeOperation"), status: doneStatus}
)

var styles = map[string]style{
	"standard": standardStyle,
	"compute":  computeStyle,
	"gke": {
		path:   "projects/{{project}}/locations/{{location}}/operations/{{op_id}}",
		status: lifecycle.Status{Path: "status", Done: []string{"DONE"}, Errors: []string{"error", "statusMessage"}},
	},
}

// productStyles reproduces, by product, the pollers that Magic Modules has in Go and not in YAML.
// Monitoring's is in YAML, but lacks the version, which the product's base_url does not have either.
var productStyles = map[string]style{
	"AppEngine": standardStyle, "Datastream": standardStyle, "Gkeonprem": standardStyle,

	"Chronicle": locatedStyle, "Colab": locatedStyle, "ContainerAttached": locatedStyle,
	"DialogflowCX": locatedStyle, "DiscoveryEngine": locatedStyle, "VertexAI": locatedStyle,

	"Compute":               computeStyle,
	"ContactCenterInsights": {poller: calling("PrefixedOperation", "us-central1"), status: doneFlag},
	"DeploymentManager":     {path: "projects/{{project}}/global/operations/{{op_id}}", status: doneStatus},
	"Dialogflow":            {poller: calling("PrefixedOperation", ""), status: doneFlag},
	"Monitoring":            {path: "v1/{{op_id}}", status: doneFlag},
	"SQL":                   {path: "projects/{{project}}/operations/{{op_id}}", status: doneStatus},
	"Storage":               {poller: calling("BucketOperation"), status: doneFlag},
}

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
	known, path, understood := styles[cmp.Or(def.Style, "standard")], def.BaseURL, true
	// In Magic Modules one resource configures the product's poller, unless a hand-written one replaces it.
	first := slices.IndexFunc(product.Resources, func(r *api.Resource) bool { return r.AutogenAsync })
	switch implied, isImplied := productStyles[product.Name]; {
	case described:
	case isImplied && product.Provider == "google":
		known, path = implied, ""
	case first >= 0:
		if shared := cmp.Or(product.Resources[first].Async, product.Async); shared != nil && shared.Operation != nil {
			path = shared.Operation.BaseURL
		}
	default:
		understood = false
	}
	op := &lifecycle.Operation{Actions: actions, Path: cmp.Or(path, known.path), ID: cmp.Or(def.ID, "name"), SaveAs: api.Snake(def.SaveAs), Status: known.status}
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
	case known.poller.name != "":
		op.Path = ""
		b.bindBuiltin(&op.Poller, known.poller)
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
