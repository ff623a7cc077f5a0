package model

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// mainCall names the resource's own update.
const mainCall = api.MainCall

// mainDef returns the entry of update_calls that configures the main update, or else an empty one.
func (b *builder) mainDef() *api.Call {
	for _, call := range b.def.UpdateCalls {
		if call.Name == mainCall && b.has(call.MinVersion) {
			return call
		}
	}
	return &api.Call{Name: mainCall}
}

func (b *builder) mainVerb() string {
	return cmp.Or(b.mainDef().Verb, b.def.UpdateVerb, http.MethodPut)
}

func (b *builder) mainPath() string { return cmp.Or(b.def.UpdateURL, b.callPath(b.mainDef())) }

// callPath gives a call's path, which may continue the resource's own.
func (b *builder) callPath(call *api.Call) string {
	if call.URL == "" || strings.Contains("/:?", call.URL[:1]) {
		return b.resource.SelfLink + call.URL
	}
	return call.URL
}

// mainUpdate returns the resource's own update.
func (b *builder) mainUpdate() *lifecycle.Call {
	def, main := b.def, b.call(b.mainDef())
	main.Method, main.Path, main.Main, main.Mask = b.mainVerb(), b.mainPath(), true, def.UpdateMask
	// Hooks, the path and the constant body can use fields that are in no body.
	inPath := len(mapping.Placeholders(main.Path)) > len(mapping.Placeholders(b.resource.SelfLink))
	inBody := false
	mapping.Leaves(main.Body, func(leaf any) { inBody = inBody || mapping.Placeholders(mapping.Text(leaf)) != nil })
	main.Always = b.hasUpdateHook() || !main.Mask && (def.BypassClientsideCheck || inPath || inBody)
	return main
}

// mainRoute returns the entry of a field's update key that names the main update, or nil.
func mainRoute(def *api.Field) *api.Route {
	if def == nil {
		return nil
	}
	i := slices.IndexFunc(def.Update, func(route *api.Route) bool { return route.Call == mainCall })
	if i < 0 {
		return nil
	}
	return def.Update[i]
}

// joinMain applies a field's route to the main update. The field is a member of that like any other, so
// the route is kept only to tell the plan what the update cannot do.
func (b *builder) joinMain(f *Field, at level) {
	route := mainRoute(f.Def)
	switch {
	case route == nil:
		return
	case b.def.Immutable:
		b.diags.Errorf(route.At("call"), "%s is immutable, so it has no main update; name one of its update_calls", b.def.Name)
		return
	case at.parent != nil && (route.As != "" || route.CannotClear):
		b.diags.Errorf(route.Pos, "for the main update, as and cannot_clear are for a top-level field, and %s is in a block", f.Def.Name)
		return
	}
	f.NotInUpdate, f.AfterCreate, f.UpdateAs = route.Send == "nothing", route.AfterCreate, route.As
	if f.Def.IgnoreWrite && !f.NotInUpdate {
		f.NoWrite, f.AfterCreate = false, true // the main update is its own update
	}
	if f.API == "" && !f.NotInUpdate {
		f.UpdateAs = cmp.Or(route.As, f.Def.APIName, f.Def.Name)
	}
	if route.CannotClear {
		f.Update = append(f.Update, mapping.Route{Call: mainCall, Send: mapping.Nothing, CannotClear: true})
	}
}
