package model

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// constraints turns the paths of conflicts and its kin into the SDK's.
func (b *builder) constraints() {
	var writeOnly []*Field
	for f := range Walk(b.resource.Fields) {
		if f.Def == nil {
			continue
		}
		f.Conflicts = b.constraint(f, "conflicts", f.Def.Conflicts)
		f.ExactlyOneOf = b.constraint(f, "exactly_one_of", f.Def.ExactlyOneOf)
		f.AtLeastOneOf = b.constraint(f, "at_least_one_of", f.Def.AtLeastOneOf)
		f.RequiredWith = b.constraint(f, "required_with", f.Def.RequiredWith)
		if f.Def.WriteOnly && Named(b.siblings(f), f.Name+"_wo") != nil {
			writeOnly = append(writeOnly, f)
		}
	}
	for _, f := range writeOnly {
		b.joinTwin(f)
	}
}

func (b *builder) siblings(f *Field) []*Field {
	if f.Parent == nil {
		return b.resource.Fields
	}
	return f.Parent.Children
}

func sdkPath(f *Field) string { return f.join(".0.") }

func (b *builder) constraint(f *Field, key string, paths []string) []string {
	var resolved []string
	for _, path := range paths {
		var target *Field
		if name, relative := strings.CutPrefix(path, "./"); relative {
			target = Named(b.siblings(f), api.Snake(name))
			if target == nil && !b.declares(f.Parent, api.Snake(name)) {
				b.diags.Errorf(f.Def.At(key), "%s names %s, which is not a field beside %s%s", key, path, f.Name, api.Suggest(name, names(b.siblings(f))))
			}
		} else if def := findDef(b.def.Properties, strings.Split(snakePath(path), ".")); def != nil {
			// The version may lack the field.
			target = b.byDef[def]
		} else {
			b.diags.Warnf(f.Def.At(key), "%s names %s, which is not a field under properties, so it has no effect%s", key, path, b.suggestPath(path))
		}
		switch {
		case target == nil:
		case !reachable(target):
			if !strings.HasPrefix(path, "./") {
				b.diags.Warnf(f.Def.At(key), "%s names %s, which is inside a list of several items, so it has no effect", key, path)
			}
		case !slices.Contains(resolved, sdkPath(target)) && (key != "conflicts" || target != f):
			resolved = append(resolved, sdkPath(target))
		}
	}
	return resolved
}

// reachable reports whether the SDK can name a field: each list around it holds at most one item.
func reachable(f *Field) bool {
	for at := f.Parent; at != nil; at = at.Parent {
		if at.MaxItems != 1 || at.Set {
			return false
		}
	}
	return true
}

// findDef follows snake-case steps through definitions. A flattened block may be written or left out.
func findDef(defs []*api.Field, steps []string) *api.Field {
	for _, def := range defs {
		var found *api.Field
		if sameName(def.Name, steps[0]) && len(steps) == 1 {
			return def
		} else if sameName(def.Name, steps[0]) {
			found = findDef(def.Children(), steps[1:])
		}
		if found == nil && def.FlattenObject {
			found = findDef(def.Properties, steps)
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// sameName rules out most pairs by their length and first letter, since Snake is slow by comparison.
func sameName(yamlName, attr string) bool {
	if yamlName == "" || len(yamlName) > len(attr) || !strings.EqualFold(yamlName[:1], attr[:1]) {
		return false
	}
	return api.Snake(yamlName) == attr
}

// declares reports whether a block has a field in any version. A nil block is the resource.
func (b *builder) declares(block *Field, path string) bool {
	defs := slices.Concat(b.def.Properties, b.def.Parameters, b.def.VirtualFields)
	if block != nil {
		defs = block.Def.Children()
	}
	return findDef(defs, strings.Split(path, ".")) != nil
}

func (b *builder) suggestPath(path string) string {
	last := mapping.LastSegment(strings.ReplaceAll(snakePath(path), ".", "/"))
	var paths []string
	for f := range Walk(b.resource.Fields) {
		if f.Name == last && f.Path() != snakePath(path) || f.Parent == nil {
			paths = append(paths, sdkPath(f))
		}
	}
	return api.Suggest(path, paths)
}

// joinTwin ties a write-only field's twins to it, and to the groups that it is in.
func (b *builder) joinTwin(f *Field) {
	twin, version := Named(b.siblings(f), f.Name+"_wo"), Named(b.siblings(f), f.Name+"_wo_version")
	twin.Checks = f.Checks
	twin.RequiredWith, version.RequiredWith = []string{sdkPath(version)}, []string{sdkPath(twin)}
	if f.Def.Required && !slices.Contains(f.ExactlyOneOf, sdkPath(f)) {
		f.ExactlyOneOf = append(f.ExactlyOneOf, sdkPath(f))
	}
	for other := range Walk(b.resource.Fields) {
		for _, group := range []*[]string{&other.ExactlyOneOf, &other.AtLeastOneOf} {
			if slices.Contains(*group, sdkPath(f)) {
				*group = append(slices.Clip(*group), sdkPath(twin))
			}
		}
	}
	twin.ExactlyOneOf, twin.AtLeastOneOf = f.ExactlyOneOf, f.AtLeastOneOf
	if len(f.ExactlyOneOf) == 0 {
		f.Conflicts, twin.Conflicts = append(f.Conflicts, sdkPath(twin)), []string{sdkPath(f)}
	}
}
