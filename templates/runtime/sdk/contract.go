package sdk

import (
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Terraform expects an apply to give every value that its plan knew. The legacy type system flag
// makes it overlook a difference, but a resource that uses the value then fails with "inconsistent
// final plan". This file removes the differences that carry no information.

// markUndecided makes unknown each computed value that an update leaves to the server: one that has
// been removed from the configuration, or is unset in a block that state lacks. The planner gives
// these as null. It returns their paths, such as network.0.address, for restoreUndecided.
func markUndecided(fields mapping.Fields, prior, config, planned mapping.Object, prefix string) (paths []string) {
	for _, f := range fields {
		path := prefix + f.Name
		computed := (f.Computed || f.Output) && !f.Kind.Nested()
		unset := config[f.Name] == nil && planned[f.Name] == nil
		alreadyNull := prior != nil && prior[f.Name] == nil
		if computed && unset && !alreadyNull {
			planned[f.Name] = mapping.Unknown
			paths = append(paths, path)
		}
		if f.Set {
			continue // its blocks have no index that would still hold at apply
		}
		before, written := blocksOf(f, prior), blocksOf(f, config)
		for i, block := range blocksOf(f, planned) {
			inside := path + "." + strconv.Itoa(i) + "."
			found := markUndecided(f.Fields, blockAt(before, i), blockAt(written, i), block, inside)
			paths = append(paths, found...)
		}
	}
	return paths
}

// restoreUndecided undoes markUndecided at apply. The lifecycle takes null for a value to remove, and
// unknown for one to leave alone.
func restoreUndecided(planned mapping.Object, paths []string) {
	for _, path := range paths {
		block, name := planned, path
		if dot := strings.LastIndex(path, "."); dot >= 0 {
			block, name = mapping.AsObject(mapping.Dig(planned, path[:dot])), path[dot+1:]
		}
		if mapping.IsUnknown(block[name]) {
			block[name] = nil
		}
	}
}

// keepEmptyForms gives an empty value the form that Terraform expects of it: null, or else "", 0,
// false or an empty collection. It does so for the fields that pass the test.
func keepEmptyForms(fields mapping.Fields, expected, attrs mapping.Object, test func(*mapping.Field) bool) {
	for _, f := range fields {
		if test(f) && meansNull(f, expected[f.Name]) && meansNull(f, attrs[f.Name]) {
			attrs[f.Name] = expected[f.Name]
		}
		want, got := blocksOf(f, expected), blocksOf(f, attrs)
		if len(want) != len(got) {
			continue
		}
		for i := range got {
			keepEmptyForms(f.Fields, want[i], got[i], test)
		}
	}
}

// meansNull reports whether a value says the same about a field as null does.
func meansNull(f *mapping.Field, v any) bool {
	switch {
	case f.Nullable:
		return v == nil
	case f.ServerDefault != nil || !mapping.IsEmpty(f.Default):
		return f.Unset(v) // false and 0 overrule the default
	}
	return mapping.IsEmpty(v)
}

func anyField(*mapping.Field) bool { return true }

// followsConfig reports whether only the configuration decides between null and the empty value, so
// that a refresh must not turn one into the other.
func followsConfig(f *mapping.Field) bool {
	return !f.Computed && !f.Output && !f.Required && f.Default == nil
}

func blockAt(blocks []mapping.Object, i int) mapping.Object {
	if i < len(blocks) {
		return blocks[i]
	}
	return nil
}
