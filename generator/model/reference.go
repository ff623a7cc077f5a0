package model

import (
	"strings"

	"github.com/tfloom/tfloom/api"
)

// checkReferences finds names that lead nowhere in this version.
func (b *builder) checkReferences() {
	r := b.resource
	routed := false
	for f := range Walk(r.Fields) {
		if f.Def != nil {
			b.checkField(f)
		}
		routed = routed || len(f.Update) > 0
	}
	if routed && !r.Table.Mapping.Fields.Updatable() {
		b.diags.Errorf(b.def.At("update_calls"), "SDKv2 cannot update a resource whose top-level fields all force replacement; keep deletion_policy, or add a virtual field")
	}
	if pause := r.Table.Pause; pause != nil {
		b.checkPaths(nil, b.def.Pause.Pos, "pause", append(pause.If.Paths(), pause.AllowedBy)...)
		if pause.StayStopped != nil {
			b.checkPaths(nil, b.def.Pause.At("stay_stopped"), "stay_stopped", pause.StayStopped.Paths()...)
		}
	}
}

func (b *builder) checkField(f *Field) {
	def := f.Def
	b.checkPaths(f.Parent, def.At("changes_with"), "changes_with", f.ChangesWith...)
	for key, name := range map[string]string{"at_least": f.AtLeast, "at_most": f.AtMost, "unique_from": f.UniqueFrom} {
		b.checkAmong(b.siblings(f), def.At(key), key, name)
	}
	if f.EntryOf != nil {
		b.checkAmong(b.siblings(f), def.At("entry_of"), "entry_of", f.EntryOf.Field)
	}
	b.checkAmong(f.Children, def.At("omit_if_zero"), "omit_if_zero", f.OmitIfZero)
	for _, name := range f.KeyedBy {
		b.checkAmong(f.Children, def.At("keyed_by"), "keyed_by", name)
	}
	for i, item := range f.ServerItems {
		b.checkPaths(f.Parent, def.ServerItems[i].Pos, "server_items", item.If.Paths()...)
	}
	for i, key := range f.AddedKeys() {
		b.checkPaths(f.Parent, def.ServerKeys[i].Pos, "server_keys", key.If.Paths()...)
	}
	for i, c := range f.ServerOwned {
		b.checkPaths(f.Parent, def.ServerOwned[i].Pos, "server_owned", c.Paths()...)
	}
	for _, route := range f.Update {
		b.checkPaths(f.Parent, def.At("update"), "update", append(route.If.Paths(), route.OnlyWith...)...)
	}
}

func (b *builder) checkAmong(fields []*Field, pos api.Pos, key, name string) {
	if name != "" && Named(fields, name) == nil {
		b.diags.Errorf(pos, "%s names %s, which the %s version does not have here%s", key, name, b.product.Version.Name, api.Suggest(name, names(fields)))
	}
}

// checkPaths looks for each path in a block and then outwards. A field that only another version
// has is accepted: here it is never set.
func (b *builder) checkPaths(block *Field, pos api.Pos, key string, paths ...string) {
	for _, path := range paths {
		var near []string
		for at := block; path != ""; at = at.Parent {
			fields := b.resource.Fields
			if at != nil {
				fields = at.Children
			}
			if b.declares(at, path) || !strings.Contains(path, ".") && Named(fields, path) != nil {
				break
			}
			near = append(near, names(fields)...)
			if at == nil {
				b.diags.Errorf(pos, "%s names %s, which is not a field here or in a block around it%s", key, path, api.Suggest(path, near))
				break
			}
		}
	}
}
