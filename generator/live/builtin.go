package live

import (
	"path"
	"reflect"
	"runtime"
	"slices"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/gcp"
)

// runnable has the built-ins that bear on a request, by the name that generated code calls them.
var runnable = byName(
	builtin.AsText, builtin.Negate, builtin.TextToBool, builtin.BoolToText, builtin.MapToItems, builtin.ItemsToMap,
	builtin.Wrap, builtin.Unwrap, builtin.ParseJSON, builtin.ParseJSONObject, builtin.JSONText,
	builtin.LastSegment, builtin.IDFromName, builtin.DefaultIfEmpty, builtin.ResourceID, gcp.LinkV1, gcp.FullPath,
	builtin.InSeconds, builtin.ZeroIsUnset, builtin.KeepAlias,
	builtin.DeletedIsGone, builtin.GoneWhen, builtin.GoneIf, builtin.GoneIfEmpty, builtin.WithBody, gcp.NameToSelfLink,
	builtin.Exists, builtin.Absent, builtin.TooManyRequests, builtin.AnyNotFound, gcp.ConcurrentEdit, gcp.ChargeProjectInPath,
	gcp.ComputeOperation, gcp.LocatedOperation, gcp.PrefixedOperation, gcp.BucketOperation,
)

func byName(functions ...any) map[string]reflect.Value {
	named := map[string]reflect.Value{}
	for _, function := range functions {
		v := reflect.ValueOf(function)
		named[path.Base(runtime.FuncForPC(v.Pointer()).Name())] = v
	}
	return named
}

// installBuiltins puts in a resource's tables the functions that its generated code would have there.
func installBuiltins(r *model.Resource) {
	for _, h := range r.Hooks {
		function, found := runnable[h.Package+"."+h.Builtin]
		if !found || h.Slot == nil {
			continue
		}
		if len(h.Args) > 0 {
			args := make([]reflect.Value, len(h.Args))
			for i, arg := range h.Args {
				args[i] = reflect.ValueOf(arg).Convert(function.Type().In(i))
			}
			function = function.Call(args)[0]
		}
		slot := reflect.ValueOf(h.Slot).Elem()
		if slot.Kind() == reflect.Slice {
			function = reflect.Append(slot, function)
		}
		slot.Set(function)
	}
}

// GoHookIn returns a hook in one of the slots that only a built provider can run, or nil.
func GoHookIn(r *model.Resource, slots ...any) *model.Hook {
	hooks := r.HooksIn(slots...)
	if i := slices.IndexFunc(hooks, func(h *model.Hook) bool { return h.Builtin == "" }); i >= 0 {
		return hooks[i]
	}
	return nil
}
