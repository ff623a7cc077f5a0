package model

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// alwaysExists reports whether the create configures an object that is already there, such as a
// project's settings. Any other create refuses an object that it finds at its address.
func (b *builder) alwaysExists() bool {
	def, table := b.def, b.resource.Table
	if def.Has("check_absent") {
		return !def.CheckAbsent
	}
	create, createQuery, _ := strings.Cut(table.Create.Path, "?")
	read, _, _ := strings.Cut(table.Read.Path, "?")
	if table.Create.Method == http.MethodPatch {
		// A PATCH can only change what exists, unless it is asked to make what is missing.
		addsItem := table.Nested != nil && table.Nested.Patch
		return !addsItem && !strings.Contains(strings.ToLower(strings.ReplaceAll(createQuery, "_", "")), "allowmissing")
	}
	if table.Nested != nil {
		return false
	}

	// What the API can remove does not always exist.
	customDelete := def.CustomCode != nil && def.CustomCode.CustomDelete != ""
	removable := table.Delete.Method == http.MethodDelete && !customDelete
	onlyReset := table.Delete.Method == "" || table.Delete.Method == http.MethodPut || table.Delete.Method == http.MethodPatch
	ownName := table.OwnName()
	switch {
	case ownName == nil && table.Create.Method == http.MethodPut && !b.hasParent(read):
		return true // the settings of the API or of a project, which a DELETE resets
	case ownName == nil, strings.HasPrefix(create, read+":"):
		return !removable
	case create == read:
		return onlyReset || mmv1.IsLocation(ownName.Name)
	}
	return false
}

// hasParent reports whether a path names an object other than a project or a location.
func (b *builder) hasParent(path string) bool {
	return slices.ContainsFunc(mapping.Placeholders(path), func(name string) bool {
		return !mmv1.IsAnyLocation(name) && Named(b.resource.Fields, name) != nil
	})
}
