package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
)

// Hook is one use of a Go function by a resource.
type Hook struct {
	// Key and Ref are the YAML key and its value. Both are empty for a hook that a type implies.
	Key, Ref string
	Pos      api.Pos
	// Slot points to the field of a runtime table that holds the function, as &field.Expand does, so
	// the compiler checks its name. It is nil for a hook that is used in the schema.
	Slot any
	// Go is the expression, or "" if nothing supplies the hook.
	Go string
	// Folder is the overrides folder that supplies it. It is empty for a built-in.
	Folder string
	// Builtin is a built-in's Go name, such as IntBetween, and Package the runtime package that has it.
	// Each of its Args is a string or an int64.
	Builtin string
	Package string
	Args    []any
}

// HookAlias is the name that generated code imports an overrides folder under.
func HookAlias(folder string) string { return GoPackage(folder) + "hooks" }

// signatures has the Go type of each kind of hook, in the form of api.Hook.Signature.
var signatures = map[string]string{
	"convert":   "func(*Scope, any) (any, error)",
	"body":      "func(*Scope, Object) (Object, error)",
	"equal":     "func(*Scope, any, any) (bool)",
	"normalize": "func(string) (string)",
	"hash":      "func(any) (string)",
	"validate":  "func(any) (error)",
	"step":      "func(Context, *Run) (error)",
	"plan":      "func(*Change) (error)",
	"poll":      "func(Object, error) (bool, error)",
	"poller":    "func(*Run, Object) (string, error)",
	"error":     "func(error) (error)",
	"retry":     "func(*Error) (bool)",
	"upgrade":   "func(Object) (Object, error)",
}

// impliedKinds has the switches that call for hooks of fixed names.
var impliedKinds = map[string]string{"state_upgraders": "upgrade", "identity_upgraders": "upgrade"}

type hookIndex struct{ byName map[string][]*api.Hook }

func indexHooks(project *api.Project) *hookIndex {
	index := &hookIndex{map[string][]*api.Hook{}}
	for _, hook := range project.Hooks {
		for _, name := range hook.Names {
			index.byName[name] = append(index.byName[name], hook)
		}
	}
	return index
}

// find prefers the product's own folder, and then the last layer.
func (x *hookIndex) find(ref, folder string) *api.Hook {
	var found *api.Hook
	for _, hook := range x.byName[ref] {
		if found == nil || hook.Folder == folder || found.Folder != folder {
			found = hook
		}
	}
	return found
}

// resolveHook finds the function that a key names: one from overrides, or else a built-in.
func (b *builder) resolveHook(key, ref string, src *api.Source) *Hook {
	ref = strings.TrimSpace(ref)
	hook, kind := &Hook{Key: key, Ref: ref, Pos: src.At(key)}, cmp.Or(api.HookKind(key), impliedKinds[key])
	if supplied := b.hooks.find(ref, b.product.Def.Folder); supplied != nil && kind != "" {
		hook.Go, hook.Folder = HookAlias(supplied.Folder)+"."+supplied.Func, supplied.Folder
		if supplied.Signature != signatures[kind] {
			b.diags.Errorf(hook.Pos, "%s needs a %s, but %s at %s is a %s", key, signatures[kind], supplied.Func, supplied.Pos, supplied.Signature)
		}
		return hook
	}
	if builtin, err := builtinCall(kind, ref); err != nil {
		b.diags.Errorf(hook.Pos, "%s: %v", key, err)
	} else if builtin.name != "" {
		hook.use(builtin)
	} else if !strings.ContainsAny(ref, "/.") {
		name, _, _ := strings.Cut(ref, "(")
		if near := api.Suggest(name, append(builtinNames(kind), slices.Sorted(maps.Keys(b.hooks.byName))...)); near != "" {
			b.diags.Warnf(hook.Pos, "there is no hook %q%s", name, near)
		}
	}
	return hook
}
