package cloud

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/model"
)

// observed says what a resource's quirks show of the API: its wrapper, and each key that they name.
func observed(r *model.Resource, behaviour generic.Behaviour) (seen contract.Observed) {
	seen.Wrapper, seen.HasWrapper = behaviour.Wrapper()
	if gone := behaviour.Whole().Gone; gone != nil && gone.Field != "" {
		value := func([]string) []string { return []string{gone.Value} }
		seen.Keys = append(seen.Keys, contract.ObservedKey{Path: gone.Field, Returned: true, Values: value})
	}
	for f := range model.Walk(r.Fields) {
		// A value that is known to the server comes back where the definition reads it.
		if path := generic.JSONPath(f); f.ReadFrom != "" && path != "" && len(behaviour.Of(path)) > 0 {
			seen.Keys = append(seen.Keys, contract.ObservedKey{Path: strings.TrimSuffix(path, f.API) + f.ReadFrom, Returned: true})
		}
	}
	for _, path := range behaviour.Paths() {
		own := behaviour.Of(path)
		returned := !own.Joined().NeverReturned
		seen.Keys = append(seen.Keys, contract.ObservedKey{
			Path: path, Returned: returned, Routes: routesOf(r, path),
			Values: func(described []string) []string { return valuesOf(own, described) },
		})
		for _, q := range own {
			for _, key := range slices.Concat(keysOf(q.AddKeys), keysOf(q.Default), keysOf(q.AddItems)) {
				seen.Keys = append(seen.Keys, contract.ObservedKey{Path: path + "." + key, Returned: returned})
			}
		}
	}
	return seen
}

// keysOf lists the keys of an object, or of the objects in a list.
func keysOf(v any) []string {
	keys := slices.Sorted(maps.Keys(fake.AsObject(v)))
	for _, item := range fake.AsList(v) {
		keys = append(keys, keysOf(item)...)
	}
	return keys
}

// routesOf gives a path's place in the body of each call that gives it one of its own.
func routesOf(r *model.Resource, path string) map[string]string {
	places := map[string]string{}
	for f := range model.Walk(r.Fields) {
		rest, inside := strings.CutPrefix(path+".", generic.JSONPath(f)+".")
		if inside && f.UpdateAs != "" {
			places[f.Call] = strings.Trim(f.UpdateAs+"."+rest, ".")
		}
		for _, route := range f.Update {
			if inside && route.As != "" && !strings.HasPrefix(route.As, "?") {
				places[route.Call] = strings.Trim(route.As+"."+rest, ".")
			}
		}
	}
	return places
}

// valuesOf lists the texts that a field's quirks name, and the server's spelling of each described one.
func valuesOf(own generic.Behaviour, described []string) (values []string) {
	for _, q := range own {
		for _, v := range slices.Concat([]any{q.Default, q.Masked}, fake.AsList(q.Default), q.AddItems) {
			if text, _ := v.(string); text != "" {
				values = append(values, text)
			}
		}
		values = append(values, slices.Sorted(maps.Keys(q.Respell))...)
		for _, text := range slices.Concat(described, values) {
			values = append(values, q.Spelling(text))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
