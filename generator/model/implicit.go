package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// withImplicit adds the top-level fields that a definition need not declare.
func (b *builder) withImplicit(fields []*Field) []*Field {
	def := b.def
	add := func(description string, row mapping.Field) *Field {
		f := &Field{Field: &row, Pos: def.Pos, Description: description}
		f.Kind = mapping.String
		if Named(fields, f.Name) != nil {
			return nil
		}
		fields = append(fields, f)
		return f
	}
	if slices.Contains(mapping.Placeholders(def.BaseURL+def.CreateURL), mmv1.Project) {
		add("The project that holds the resource. Default: the provider's.",
			mapping.Field{Name: mmv1.Project, Computed: true, ForceNew: true, Settings: []string{mmv1.Project}})
	}
	if def.HasSelfLink {
		f := add("The resource's URL.", mapping.Field{Name: "self_link", API: "selfLink", Output: true})
		if f != nil && mmv1.IsGoogles(b.product.Def) {
			b.bindBuiltin(&f.Flatten, calling("gcp.LinkV1"))
		}
	}
	const policy = "deletion_policy"
	if !def.ExcludeDelete && !def.DeletionPolicyExclude && add(
		"What destroy does: `DELETE` deletes the resource, `PREVENT` fails, and `ABANDON` only removes it from state.",
		mapping.Field{Name: policy, Computed: true, Settings: []string{policy}, Default: cmp.Or(def.DeletionPolicyDefault, "DELETE")},
	) != nil {
		b.resource.Table.DeletionPolicy = policy
	}
	return fields
}

// companions returns the fields that go beside a labels, annotations or write-only field.
func (b *builder) companions(f *Field, at level) []*Field {
	switch {
	case at.plain && f.Def.WriteOnly:
		b.diags.Errorf(f.Def.At("write_only"), "%s cannot be write_only: that works only under properties and outside lists. "+
			"Use sensitive and ignore_read, with which the value is stored in state", f.Def.Name)
		return nil
	case at.plain:
		return nil
	case f.Def.WriteOnly:
		return b.writeOnly(f)
	case f.Def.Type == "KeyValueLabels" || f.Def.Type == "KeyValueAnnotations":
		return b.labels(f, at)
	}
	return nil
}

func beside(f *Field, description string, row mapping.Field) *Field {
	return &Field{Field: &row, Pos: f.Pos, Parent: f.Parent, MinVersion: f.MinVersion, Description: description}
}

// labels hands a labels field's requests to an effective map, which holds others' labels too.
func (b *builder) labels(f *Field, at level) []*Field {
	noun := strings.ToLower(strings.TrimPrefix(f.Def.Type, "KeyValue"))
	row := *f.Field
	row.Name, row.Output, row.Echo = cmp.Or(f.Def.AllLabels, "effective_"+noun), true, true
	row.Required, row.Computed, row.Default, row.ServerKeys = false, false, nil, nil
	// In Magic Modules, ignore_read on labels does not reach the effective map, which keeps others' labels.
	row.NoRead = row.NoRead && !mmv1.IsGoogles(b.product.Def)
	effective := beside(f, "All "+noun+" on the resource, whoever set them.", row)
	if f.Frozen {
		effective.ForceNew = true
	}
	f.Labels, f.sentAs = &mapping.Labels{Effective: row.Name}, effective
	f.OwnKeys, f.NoWrite, f.Call, f.Mask, f.Update, f.Frozen = true, true, "", nil, nil, false
	if noun != "labels" {
		return []*Field{effective}
	}
	f.ForceNew = f.ForceNew && at.parent != nil
	f.Labels.Merged, f.Labels.Attribution = cmp.Or(f.Def.AllLabels, "terraform_labels"), !b.def.ExcludeAttributionLabel
	if f.Def.AllLabels != "" {
		return []*Field{effective}
	}
	merged := beside(f, "The configured labels together with the provider's default labels.", mapping.Field{
		Name: f.Labels.Merged, API: f.API, ReadFrom: f.ReadFrom, Kind: mapping.Map, Output: true, NoWrite: true, OwnKeys: true,
		ForceNew: at.parent != nil && !b.updatable(),
	})
	return []*Field{merged, effective}
}

// writeOnly adds a twin that is never stored, and a version that says when to send it again.
func (b *builder) writeOnly(f *Field) []*Field {
	twin := beside(f, "Like `"+f.Name+"`, but write-only: it is never stored in the plan or state.", mapping.Field{
		Name: f.Name + "_wo", API: f.API, Kind: f.Kind, WriteOnly: true, NoRead: true, Call: f.Call,
		AfterCreate: f.AfterCreate, NotInUpdate: f.NotInUpdate, UpdateAs: f.UpdateAs,
	})
	version := beside(f, "Change this to send `"+twin.Name+"` again.", mapping.Field{
		Name: twin.Name + "_version", API: f.API, Kind: mapping.String, NoRead: true, NoWrite: true,
		ForceNew: f.ForceNew, Call: f.Call, Mask: f.Mask, UpdateAs: f.UpdateAs,
	})
	// The twin has no change of its own to show, so it travels in a group with its version.
	for i := range f.Update {
		f.Update[i].Group = cmp.Or(f.Update[i].Group, f.Name)
		trigger := f.Update[i]
		trigger.Send, trigger.As = mapping.Nothing, ""
		twin.Update, version.Update = append(twin.Update, f.Update[i]), append(version.Update, trigger)
	}
	if hook := b.resource.HookIn(&f.Expand); hook != nil {
		copied := *hook
		copied.Slot = &twin.Expand
		b.resource.Hooks = append(b.resource.Hooks, &copied)
	}
	f.Required, f.Sensitive = false, true
	return []*Field{twin, version}
}
