package contract

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// waitsFor returns the writes after which a resource polls an operation.
func waitsFor(table *lifecycle.Resource) lifecycle.Actions {
	if table.Operation == nil {
		return lifecycle.Actions{}
	}
	return table.Operation.Actions
}

// wait compares what the definition does after a write with what the description has the write answer.
func (v *Review) wait(write match, waits bool) {
	r := v.resource
	attrs := mapping.Object{}
	for _, name := range mapping.Placeholders(r.Table.Product.BaseURL + write.template) {
		attrs[name] = strings.ReplaceAll(cmp.Or(write.paths[name], "*"), "*", "my-"+strings.ReplaceAll(name, "_", "-"))
	}
	scope := r.Table.Mapping.Scope(nil, attrs)
	op := v.contract.Operation(write.Method, v.Read, scope.Render(write.template), "op-1")
	switch {
	case op != nil && waits:
		v.status(op.Schema, op)
		if op.Getter != nil {
			v.Operations++
			v.pollAddress(write, op, attrs)
		}
	case op != nil && op.Getter != nil && !v.waitsOtherwise():
		v.add(Problem{Pos: v.asyncPos("actions")}, "%s answers with an operation, and nothing waits for it", write.ID)
	case waits && write.Response != nil && !v.contract.AnswersAtOnce(write.Method, v.Read):
		v.ownOperation(write)
	}
}

// waitsOtherwise reports whether the resource polls itself, or has Go that may wait.
func (v *Review) waitsOtherwise() bool {
	table := v.resource.Table
	hooks := &table.Hooks
	mayWait := v.resource.HooksIn(
		&hooks.PostCreate, &hooks.PostCreateFailure, &hooks.PostFetch, &hooks.PostRead, &hooks.PostUpdate, &hooks.PostDelete,
		&hooks.PostImport, &hooks.CustomCreate, &hooks.CustomUpdate, &hooks.CustomDelete, &hooks.CustomImport,
	)
	isOwnGo := func(h *model.Hook) bool { return h.Builtin == "" }
	return table.Poll != nil || table.Ready != nil || slices.ContainsFunc(mayWait, isOwnGo)
}

// ownOperation checks a wait for an answer that the description does not show to be an operation, such
// as a job's id alone. The definition's keys and address must then all be there.
func (v *Review) ownOperation(write match) {
	wait := v.resource.Table.Operation
	if write.Response.At(wait.ID) == nil {
		v.waitProblem("id", "%s answers with no %q to poll by%s", write.ID, wait.ID, near(write.Response, wait.ID))
		return
	}
	if wait.Path == "" || strings.HasPrefix(wait.Path, "{{op_id}}") {
		v.status(write.Response, nil) // the answer holds the address
		return
	}
	getter := v.contract.Method(http.MethodGet, starred(wait.Path, write.paths))
	if getter == nil {
		v.waitProblem("base_url", "the API has no method at GET %s", v.contract.BasePath+wait.Path)
	} else if getter.Response != nil {
		v.Operations++
		v.status(getter.Response, nil)
	}
}

// status checks that a wait ends when the operation does, and sees a failure. op may be nil.
func (v *Review) status(operation *discovery.Schema, op *Operation) {
	status := v.resource.Table.Operation.Status
	field := operation.At(status.Path)
	switch {
	case field == nil && op != nil:
		v.waitProblem("status", "the wait is for %s, which the API's %s lacks; it ends when %s is %v",
			status.Path, describe(operation), op.Status, op.Done)
		return
	case field == nil:
		v.waitProblem("status", "the wait is for %s, which the API's %s lacks%s", status.Path, describe(operation), near(operation, status.Path))
		return
	case op != nil && (op.Status != status.Path || !slices.Contains(status.Done, fmt.Sprint(op.Done))):
		v.waitProblem("done", "the wait is for %s to be %s, and the operation ends when %s is %v",
			status.Path, strings.Join(status.Done, " or "), op.Status, op.Done)
	}
	for key, values := range map[string][]string{"done": status.Done, "failed": status.Failed} {
		for _, value := range values {
			if len(field.Enum) > 0 && (!slices.Contains(field.Enum, value) || underWay.MatchString(value)) {
				v.waitProblem(key, "an operation does not end as %q; its statuses are %s", value, strings.Join(field.Enum, ", "))
			}
		}
	}
	for _, value := range field.Enum {
		if failed.MatchString(value) && !slices.Contains(status.Failed, value) && !slices.Contains(status.Done, value) {
			v.waitProblem("failed", "an operation may end as %q, and the wait would go on; list that under failed", value)
		}
	}
	seesErrors := slices.ContainsFunc(status.Errors, func(path string) bool { return operation.At(path) != nil })
	if !seesErrors && len(status.Failed) == 0 && operation.At("error") != nil {
		v.waitProblem("errors", "a failure is looked for at %s, and the API has it at error", strings.Join(status.Errors, ", "))
	}
}

var (
	locationOf   = regexp.MustCompile(`/locations/([^/]+)/`)
	googleDomain = regexp.MustCompile(`\w+\.googleapis\.com`)
)

// pollAddress accepts the operation's path at the write's host, or at that of the operation's location.
func (v *Review) pollAddress(write match, op *Operation, attrs mapping.Object) {
	r := v.resource
	if id := r.Table.Operation.ID; mapping.Dig(op.Running(), id) == nil {
		v.waitProblem("id", "the API's %s is not polled by %q", describe(op.Schema), id)
		return
	}
	got, err := PollAddress(r, attrs, op.Running())
	if err != nil {
		v.waitProblem("base_url", "after %s: %v", write.ID, err)
	}
	got, _, _ = strings.Cut(got, "?")
	if got == "" {
		return
	}
	scheme, address, _ := strings.Cut(r.Table.Mapping.Scope(nil, attrs).Render(r.Table.Product.BaseURL), "://")
	host, _, _ := strings.Cut(address, "/")
	hosts := []string{host}
	if place := locationOf.FindStringSubmatch(op.Path); place != nil {
		hosts = append(hosts, place[1]+"-"+googleDomain.FindString(host))
	}
	if !slices.ContainsFunc(hosts, func(host string) bool { return got == scheme+"://"+host+op.Path }) {
		v.waitProblem("base_url", "after %s, %s is polled, and the operation is at %s", write.ID, got, scheme+"://"+host+op.Path)
	}
}

// PollAddress returns where a resource with these attributes polls an operation. It is empty if a
// root's own Go decides, which only a run can show.
func PollAddress(r *model.Resource, attrs, operation mapping.Object) (string, error) {
	run := &lifecycle.Run{Provider: &lifecycle.Provider{Settings: gcp.NewSettings()}, Resource: r.Table, Attrs: attrs}
	poller := r.HookIn(&r.Table.Operation.Poller)
	if poller == nil {
		wait := r.Table.Operation
		return run.URL(run.Scope().With(mapping.Object{"op_id": mapping.Dig(operation, wait.ID)}), wait.Path)
	}
	switch poller.Builtin {
	case "ComputeOperation":
		return gcp.ComputeOperation(run, operation)
	case "LocatedOperation":
		return gcp.LocatedOperation(run, operation)
	case "PrefixedOperation":
		return gcp.PrefixedOperation(mapping.Text(poller.Args[0]))(run, operation)
	case "BucketOperation":
		return gcp.BucketOperation(run, operation)
	}
	return "", nil
}

func (v *Review) waitProblem(key, format string, args ...any) {
	v.add(Problem{Pos: v.asyncPos(key), Fatal: true}, format, args...)
}

// asyncPos returns the place of a key of async or of its operation, or else of what is nearest.
func (v *Review) asyncPos(key string) api.Pos {
	owner, async := &v.resource.Def.Source, v.resource.Def.Async
	if product := v.resource.Product.Def; async == nil && product.Async != nil {
		owner, async = &product.Source, product.Async
	}
	switch {
	case async == nil:
		return owner.Pos
	case async.Has(key):
		return async.At(key)
	case async.Operation == nil || key == "actions":
		return owner.At("async")
	case async.Operation.Has(key):
		return async.Operation.At(key)
	}
	return async.At("operation")
}
