package model

import (
	"cmp"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// bind puts the hook that a key names, if it names one, in a slot of a table.
func (b *builder) bind(slot any, key, ref string, src *api.Source) *Hook {
	if ref == "" {
		return nil
	}
	hook := b.resolveHook(key, ref, src)
	hook.Slot = slot
	b.resource.Hooks = append(b.resource.Hooks, hook)
	return hook
}

func (b *builder) bindBuiltin(slot any, c call) *Hook {
	hook := &Hook{Slot: slot}
	hook.use(c)
	b.resource.Hooks = append(b.resource.Hooks, hook)
	return hook
}

// fieldHooks binds a field's hooks, leaving out those that could never run.
func (b *builder) fieldHooks(f *Field) {
	def, item, src := f.Def, itemOrOwn(f.Def), &f.Def.Source
	expand, flatten, err := codecCalls(def.Codec)
	if err != nil {
		b.diags.Errorf(def.At("codec"), "codec: %v", err)
	}
	isRef := item.Type == "ResourceRef"
	if isRef && flatten.name == "" && mmv1.IsGoogles(b.product.Def) {
		flatten = calling("gcp.LinkV1")
	}
	sent, read := f.API != "" && (!f.Output || f.Echo || f.Parent != nil), f.ReadPath() != ""
	for at := f.Parent; at != nil; at = at.Parent {
		// A block's hook converts all that is in it.
		if sent && at.Def.CustomExpand != "" && len(f.Update) == 0 {
			b.warnReplaced(f, at, "custom_expand", def.CustomExpand)
		}
		if read && at.Def.CustomFlatten != "" {
			b.warnReplaced(f, at, "custom_flatten", def.CustomFlatten)
		}
		sent, read = sent && at.Def.CustomExpand == "", read && at.Def.CustomFlatten == "" && !at.NoRead
	}
	if (sent || len(f.Update) > 0) &&
		b.bind(&f.Expand, "custom_expand", def.CustomExpand, src) == nil && expand.name != "" {
		b.bindBuiltin(&f.Expand, expand)
	}
	if read && b.bind(&f.Flatten, "custom_flatten", def.CustomFlatten, src) == nil && flatten.name != "" {
		b.bindBuiltin(&f.Flatten, flatten)
	}
	if def.CustomExpand != "" || def.CustomFlatten != "" {
		b.completeFullPath(f)
	}
	if f.Set {
		b.bind(&f.Hash, "set_hash_func", def.SetHashFunc, src)
	}
	if f.Output {
		return
	}
	b.bind(&f.Normalize, "state_func", def.StateFunc, src)
	switch {
	case def.DiffSuppressFunc != "":
		b.bind(&f.Equal, "diff_suppress_func", def.DiffSuppressFunc, src)
	case item.DiffSuppressFunc != "" && f.Elem == mapping.String:
		b.bind(&f.Equal, "diff_suppress_func", item.DiffSuppressFunc, &item.Source)
	case isRef && f.Link == "":
		b.bindBuiltin(&f.Equal, calling("SameLinkOrName"))
	}
	if f.Kind == mapping.List {
		f.ItemChecks = b.checks(def.ItemValidation, f.Enum)
	} else if enum := f.Enum; !f.Kind.Nested() {
		if len(enum) > 0 && !f.Required {
			enum = append(slices.Clip(enum), "")
		}
		f.Checks = b.checks(def.Validation, enum)
	}
}

// warnReplaced reports the field's own hook, or else its codec, which a block's hook runs in place of.
func (b *builder) warnReplaced(f, block *Field, key, ref string) {
	own := key
	if ref == "" {
		own = "codec"
	}
	if ref != "" || f.Def.Codec != "" {
		b.diags.Warnf(f.Def.At(own), "the %s of %s converts the whole block, in place of this %s", key, block.Path(), own)
	}
}

// flattenedHooks binds the hooks of a flatten_object, which has no row of its own.
func (b *builder) flattenedHooks(def *api.Field, at level) {
	if def.CustomExpand == "" && def.CustomFlatten == "" {
		return
	}
	object, table := &mapping.Flattened{API: at.prefix + cmp.Or(def.APIName, def.Name)}, b.resource.Table.Mapping
	if at.parent != nil {
		object.In = at.parent.Path()
	}
	table.Flattened = append(table.Flattened, object)
	b.bind(&object.Expand, "custom_expand", def.CustomExpand, &def.Source)
	b.bind(&object.Flatten, "custom_flatten", def.CustomFlatten, &def.Source)
}

// completeFullPath gives the built-in full_path its collection: that of the resource referred to.
func (b *builder) completeFullPath(f *Field) {
	for _, hook := range b.resource.HooksIn(&f.Expand, &f.Flatten) {
		if hook.Builtin != "FullPath" {
			continue
		}
		resources, name := b.product.Def.Resources, itemOrOwn(f.Def).Resource
		i := slices.IndexFunc(resources, func(r *api.Resource) bool { return r.Name == name })
		if i < 0 {
			b.diags.Errorf(hook.Pos, "%s needs the key resource to name a resource of %s, but it is %q", hook.Key, b.product.Def.Name, name)
			continue
		}
		hook.use(calling("gcp.FullPath", mmv1.Collection(resources[i])))
	}
}

func (b *builder) checks(v *api.Validation, enum []string) []*Hook {
	var checks []*Hook
	if len(enum) > 0 {
		values := make([]any, len(enum))
		for i, value := range enum {
			values[i] = value
		}
		checks = append(checks, b.bindBuiltin(nil, calling("OneOf", values...)))
	}
	switch {
	case v == nil:
	case v.Regex != "":
		hook := b.bindBuiltin(nil, calling("Regexp", v.Regex))
		hook.Key, hook.Ref, hook.Pos = "regex", v.Regex, v.At("regex")
		checks = append(checks, hook)
	case v.Function != "":
		checks = append(checks, b.bind(nil, "function", v.Function, &v.Source))
	}
	return checks
}

func (b *builder) resourceHooks() {
	def, table := b.def, b.resource.Table
	code, hooks := cmp.Or(def.CustomCode, &api.Hooks{}), &table.Hooks
	b.bind(&table.Mapping.Encoder, "encoder", code.Encoder, &code.Source)
	b.bind(&table.Mapping.UpdateEncoder, "update_encoder", code.UpdateEncoder, &code.Source)
	b.bind(&table.Mapping.Decoder, "decoder", code.Decoder, &code.Source)
	b.bind(&hooks.PreCreate, "pre_create", code.PreCreate, &code.Source)
	b.bind(&hooks.PostCreate, "post_create", code.PostCreate, &code.Source)
	b.bind(&hooks.PostCreateFailure, "post_create_failure", code.PostCreateFailure, &code.Source)
	b.bind(&hooks.PreRead, "pre_read", code.PreRead, &code.Source)
	b.bind(&hooks.PostFetch, "post_fetch", code.PostFetch, &code.Source)
	b.bind(&hooks.PostRead, "post_read", code.PostRead, &code.Source)
	b.bind(&hooks.PreUpdate, "pre_update", code.PreUpdate, &code.Source)
	b.bind(&hooks.PostUpdate, "post_update", code.PostUpdate, &code.Source)
	b.bind(&hooks.PreDelete, "pre_delete", code.PreDelete, &code.Source)
	b.bind(&hooks.PostDelete, "post_delete", code.PostDelete, &code.Source)
	b.bind(&hooks.PostImport, "post_import", code.PostImport, &code.Source)
	b.bind(&hooks.CustomCreate, "custom_create", code.CustomCreate, &code.Source)
	b.bind(&hooks.CustomUpdate, "custom_update", code.CustomUpdate, &code.Source)
	b.bind(&hooks.CustomDelete, "custom_delete", code.CustomDelete, &code.Source)
	b.bind(&hooks.CustomImport, "custom_import", code.CustomImport, &code.Source)
	b.bind(nil, "extra_schema_entry", code.ExtraSchemaEntry, &code.Source)
	b.bind(&hooks.ReadError, "read_error_transform", def.ReadErrorTransform, &def.Source)
	for _, ref := range def.CustomDiff {
		b.bind(&hooks.Plan, "custom_diff", ref, &def.Source)
	}
	b.errorHooks(&hooks.Retry, &hooks.Abort)
	if def.IndirectUserProject {
		b.bindBuiltin(&hooks.NewRequest, calling("gcp.ChargeProjectInPath"))
	}
}

// errorHooks binds the hooks that pick errors to retry, or never to retry.
func (b *builder) errorHooks(retry, abort *[]rest.RetryHook) {
	for _, ref := range b.def.ErrorRetryPredicates {
		b.bind(retry, "error_retry_predicates", ref, &b.def.Source)
	}
	for _, ref := range b.def.ErrorAbortPredicates {
		b.bind(abort, "error_abort_predicates", ref, &b.def.Source)
	}
}
