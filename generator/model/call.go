package model

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// separateUpdate is a request shared by the fields that have the same update_url and its kin.
type separateUpdate struct{ url, verb, id, fingerprint string }

func separateName(i int) string { return fmt.Sprintf("update_url %d", i+1) }

// separateCall returns the name of the call for a field with an update_url.
func (b *builder) separateCall(def *api.Field) string {
	update := separateUpdate{def.UpdateURL, cmp.Or(def.UpdateVerb, b.def.UpdateVerb, http.MethodPut), def.UpdateID, def.FingerprintName}
	if update.verb == "NOOP" {
		return ""
	}
	if !slices.Contains(b.separate, update) {
		b.separate = append(b.separate, update)
	}
	return separateName(slices.Index(b.separate, update))
}

// hasUpdateHook reports whether a hook could send a change that no request of the definition carries.
func (b *builder) hasUpdateHook() bool {
	hooks := cmp.Or(b.def.CustomCode, &api.Hooks{})
	switch {
	case hooks.CustomUpdate != "" || hooks.PostUpdate != "":
		return true
	case b.def.Immutable:
		return false // the other hooks belong to the main update
	}
	// An encoder cannot add to a mask.
	encodes := hooks.Encoder != "" || hooks.UpdateEncoder != ""
	return hooks.PreUpdate != "" || b.mainDef().PreRequest != "" || encodes && !b.def.UpdateMask
}

// updatable reports whether any request can change the resource.
func (b *builder) updatable() bool {
	var hasURL func(def *api.Field) bool
	hasURL = func(def *api.Field) bool {
		return def.UpdateURL != "" && !def.Exclude && b.has(def.MinVersion) || slices.ContainsFunc(def.Properties, hasURL)
	}
	fields := slices.Concat(b.def.Properties, b.def.Parameters)
	return !b.def.Immutable || len(b.def.UpdateCalls) > 0 || slices.ContainsFunc(fields, hasURL)
}

var parts = map[string]mapping.Part{
	"added": mapping.Added, "removed": mapping.Removed, "kept": mapping.Kept, "union": mapping.Union, "nothing": mapping.Nothing,
}

// routes resolves a field's update key. A route through a call that this version lacks is dropped.
func (b *builder) routes(f *Field, at level) []mapping.Route {
	var routes []mapping.Route
	for _, def := range f.Def.Update {
		name := at.callOf(def)
		if name == mainCall {
			continue // see joinMain
		}
		if call := b.namedCall(name, def.At("call")); call == nil || !b.has(call.MinVersion) {
			continue
		}
		route := mapping.Route{
			Call: name, As: cmp.Or(def.As, cmp.Or(f.Def.APIName, f.Def.Name)), Send: parts[def.Send], Each: def.Each,
			Group: def.Group, OnlyWith: snakePaths(def.OnlyWith), AfterCreate: def.AfterCreate, Paused: def.Paused, If: condition(def.Condition),
			AsText: def.AsText, CannotClear: def.CannotClear,
		}
		if route.Send == mapping.Nothing || route.Send == mapping.Removed && def.Each && def.As == "" {
			route.As = ""
		}
		if def.Paused && b.def.Pause == nil {
			b.diags.Errorf(def.At("paused"), "the update of %s is paused, but %s has no pause to say how", f.Def.Name, b.def.Name)
		}
		routes = append(routes, route)
	}
	return routes
}

func (b *builder) namedCall(name string, pos api.Pos) *api.Call {
	var known []string
	for _, call := range b.def.UpdateCalls {
		if call.Name == name {
			return call
		}
		known = append(known, call.Name)
	}
	b.diags.Errorf(pos, "%s has no call %q under update_calls%s", b.def.Name, name, api.Suggest(name, known))
	return nil
}

// calls lists the update requests: the main one, the dialect's per-field ones, then the named ones.
func (b *builder) calls() {
	def, r := b.def, b.resource
	if !def.Immutable {
		r.Table.Calls = append(r.Table.Calls, b.mainUpdate())
	}
	order := slices.SortedStableFunc(slices.Values(b.separate), func(x, y separateUpdate) int {
		return cmp.Or(strings.Compare(y.verb, x.verb), strings.Compare(x.id, y.id))
	})
	for _, update := range order {
		r.Table.Calls = append(r.Table.Calls, &lifecycle.Call{
			Name: separateName(slices.Index(b.separate, update)), Method: update.verb, Path: update.url,
			Fingerprint: update.fingerprint, FingerprintFrom: update.fingerprint,
		})
	}
	for _, call := range def.UpdateCalls {
		if b.has(call.MinVersion) && call.Name != mainCall {
			r.Table.Calls = append(r.Table.Calls, b.call(call))
		}
	}
	b.pause()
}

// call resolves an entry of update_calls.
func (b *builder) call(def *api.Call) *lifecycle.Call {
	call := &lifecycle.Call{
		Name: def.Name, Method: cmp.Or(def.Verb, http.MethodPost), Path: b.callPath(def), Body: b.jsonObject("body", def.Body),
		Wrapper: def.Wrapper, Separate: def.Separate, FromCurrent: def.FromCurrent, Paused: def.Paused, Sync: def.Sync,
		Fingerprint: def.Fingerprint, FingerprintFrom: cmp.Or(def.FingerprintFrom, def.Fingerprint),
	}
	// Magic Modules' definitions are known to work with the requests that it sends for a removal.
	call.Clears = !mmv1.IsGoogles(b.product.Def)
	b.bind(&call.PreRequest, "pre_request", def.PreRequest, &def.Source)
	if def.Paused && b.def.Pause == nil {
		b.diags.Errorf(def.At("paused"), "the call %s is paused, but %s has no pause to say how", def.Name, b.def.Name)
	}
	return call
}

func (b *builder) pause() {
	def := b.def.Pause
	if def == nil {
		return
	}
	for key, name := range map[string]string{"stop": def.Stop, "start": def.Start} {
		if call := b.namedCall(name, def.At(key)); call != nil && !b.has(call.MinVersion) {
			b.diags.Errorf(def.At(key), "the call %s is not in the %s version", name, b.product.Version.Name)
		}
	}
	pause := &lifecycle.Pause{Stop: def.Stop, Start: def.Start, AllowedBy: snakePath(def.AllowedBy), If: condition(def.Condition)}
	if def.StayStopped != nil {
		pause.StayStopped = new(condition(def.StayStopped.Condition))
	}
	b.resource.Table.Pause = pause
}
