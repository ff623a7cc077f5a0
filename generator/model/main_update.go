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

// checkMainRoute checks a route to the main update, which takes a field whole and always.
func (b *builder) checkMainRoute(route *api.Route) {
	for _, key := range []string{"each", "group", "only_with", "paused", "as_text", "when_set", "when", "unless"} {
		if route.Has(key) {
			b.diags.Errorf(route.At(key), "%s is for a named call, and not for the main update", key)
		}
	}
	switch {
	case route.Send != "" && route.Send != "value" && route.Send != "nothing":
		b.diags.Errorf(route.At("send"), "the main update sends a field's value or nothing, and not what is %s", route.Send)
	case route.Send == "nothing" && (route.AfterCreate || route.As != ""):
		b.diags.Errorf(route.At("send"), "send: nothing leaves the field out of the main update, so it cannot go with as or after_create")
	case route.As != "" && (route.As[0] == '?' || slices.Contains(strings.Split(route.As, "."), "")):
		b.diags.Errorf(route.At("as"), "for the main update, as must be a JSON key or a dotted path, but is %q", route.As)
	}
}

// callOf names the call that a route goes through at this level.
func (at level) callOf(route *api.Route) string { return cmp.Or(at.renames[route.Call], route.Call) }

// joinMain applies a field's route to the main update. The field is a member of that like any other, so
// the route is kept only to tell the plan what the update cannot do.
func (b *builder) joinMain(f *Field, at level) {
	i := slices.IndexFunc(f.Def.Update, func(route *api.Route) bool { return at.callOf(route) == mainCall })
	if i < 0 {
		return
	}
	route := f.Def.Update[i]
	b.checkMainRoute(route)
	switch {
	case b.def.Immutable && at.frozen:
		return
	case b.def.Immutable:
		b.diags.Errorf(route.At("call"), "%s is immutable, so it has no main update; name one of its update_calls", b.def.Name)
		return
	case at.parent != nil && (route.As != "" || route.CannotClear):
		b.diags.Errorf(route.Pos, "for the main update, as and cannot_clear are for a top-level field, and %s is in a block", f.Def.Name)
		return
	}
	f.namesMain = true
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
