package model

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// mainCall names the resource's own update.
const mainCall = "update"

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
	return hooks.PreUpdate != "" || encodes && !b.def.UpdateMask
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
		name := cmp.Or(at.renames[def.Call], def.Call)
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
		main := &lifecycle.Call{Name: mainCall, Method: cmp.Or(def.UpdateVerb, http.MethodPut), Path: cmp.Or(def.UpdateURL, r.SelfLink), Main: true, Mask: def.UpdateMask}
		// Hooks and the path can use fields that are in no body.
		inPath := len(mapping.Placeholders(main.Path)) > len(mapping.Placeholders(r.SelfLink))
		main.Always = b.hasUpdateHook() || !main.Mask && (def.BypassClientsideCheck || inPath)
		r.Table.Calls = append(r.Table.Calls, main)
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
		if !b.has(call.MinVersion) {
			continue
		}
		path := call.URL
		if path == "" || strings.Contains("/:?", path[:1]) {
			path = r.SelfLink + path
		}
		r.Table.Calls = append(r.Table.Calls, &lifecycle.Call{
			Name: call.Name, Method: cmp.Or(call.Verb, http.MethodPost), Path: path, Body: b.jsonObject("body", call.Body),
			Wrapper: call.Wrapper, Separate: call.Separate, FromCurrent: call.FromCurrent, Paused: call.Paused, Sync: call.Sync,
			Fingerprint: call.Fingerprint, FingerprintFrom: cmp.Or(call.FingerprintFrom, call.Fingerprint),
		})
		b.bind(&r.Table.Calls[len(r.Table.Calls)-1].PreRequest, "pre_request", call.PreRequest, &call.Source)
		if call.Paused && def.Pause == nil {
			b.diags.Errorf(call.At("paused"), "the call %s is paused, but %s has no pause to say how", call.Name, def.Name)
		}
	}
	b.pause()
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
