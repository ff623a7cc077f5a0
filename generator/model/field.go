package model

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// level is what a field takes from the blocks around it.
type level struct {
	parent *Field
	// flattened is the outermost flatten_object between the field and its parent, and prefix the
	// JSON path through all of them.
	flattened *api.Field
	prefix    string
	// forceNew is true if a field with no update of its own forces replacement.
	forceNew bool
	// routed is true inside a block that a named call carries, and frozen inside an immutable one.
	routed, frozen bool
	// plain is true where labels and write_only add no fields: outside properties, and in lists.
	plain     bool
	virtual   bool
	sensitive bool
	renames   map[string]string
}

var scalarKinds = map[string]mapping.Kind{
	"Boolean": mapping.Bool, "Integer": mapping.Int, "Double": mapping.Float,
	"KeyValuePairs": mapping.Map, "KeyValueLabels": mapping.Map, "KeyValueAnnotations": mapping.Map,
}

func (b *builder) topFields() {
	top := level{forceNew: b.def.Immutable}
	fields := b.fields(b.def.Properties, top)
	top.plain = true
	fields = append(fields, b.fields(b.def.Parameters, top)...)
	top.virtual = true
	fields = append(fields, b.fields(b.def.VirtualFields, top)...)
	r := b.resource
	r.Fields = b.withImplicit(fields)
	r.Table.Mapping.Fields = rows(r.Fields)
	b.addressing()
	for _, f := range r.Fields {
		f.OptionalInLookup = r.DataSource && mmv1.IsLocation(f.Name) && f.Settings == nil
	}
}

func rows(fields []*Field) mapping.Fields {
	table := make(mapping.Fields, len(fields))
	for i, f := range fields {
		table[i] = f.Field
	}
	return table
}

// fields resolves one list of definitions. The fields that labels and write_only add come last.
func (b *builder) fields(defs []*api.Field, at level) []*Field {
	var fields, added []*Field
	for _, def := range defs {
		switch {
		case def.Exclude || !b.has(def.MinVersion) || def.ExactVersion != "" && def.ExactVersion != b.product.Version.Name:
		case def.FlattenObject && def.Type == "NestedObject":
			b.flattenedHooks(def, at)
			inner := at
			inner.flattened, inner.prefix = cmp.Or(at.flattened, def), at.prefix+cmp.Or(def.APIName, def.Name)+"."
			inner.forceNew = b.forcesNew(def, at, def.UpdateURL != "") && b.def.Immutable
			for _, f := range b.fields(def.Properties, inner) {
				f.MinVersion = cmp.Or(f.MinVersion, b.newerVersion(def))
				fields = append(fields, f)
			}
		default:
			f := b.field(def, at)
			fields, added = append(fields, f), append(added, b.companions(f, at)...)
		}
	}
	return append(fields, added...)
}

func (b *builder) newerVersion(def *api.Field) string {
	if version := cmp.Or(def.ExactVersion, def.MinVersion); api.Rank(version) > api.Rank(b.minVersion) {
		return version
	}
	return ""
}

func (b *builder) field(def *api.Field, at level) *Field {
	f := &Field{
		Def: def, Pos: def.Pos, Parent: at.parent, Description: strings.TrimSpace(def.Description),
		Deprecated: def.DeprecationMessage, MinVersion: b.newerVersion(def), ConfigModeAttr: def.ConfigModeAttr,
		Field: &mapping.Field{
			Name: api.Snake(def.Name), Computed: def.DefaultFromAPI, Sensitive: def.Sensitive || at.sensitive,
			NoRead: def.IgnoreRead, NoWrite: def.IgnoreWrite || at.flattened != nil && at.flattened.Output,
			SendEmpty: def.SendEmptyValue, KeepEmpty: def.AllowEmptyObject, Echo: def.Type == "Fingerprint",
			CreateOnly: def.CreateOnly, Nullable: def.Nullable, ClearOnRemoval: def.ClearOnRemoval, PreventsDelete: def.PreventsDelete,
			Settings: def.ProviderDefault, UniqueFrom: api.Snake(def.UniqueFrom), Link: def.Link,
			AtLeast: api.Snake(def.AtLeast), AtMost: api.Snake(def.AtMost), KeyedBy: snakePaths(def.KeyedBy), ChangesWith: snakePaths(def.ChangesWith),
			OmitIfZero: api.Snake(def.OmitIfZero),
		},
	}
	b.byDef[def] = f
	f.Required = def.Required && !f.Computed
	f.Output = (def.Output || f.Echo) && !f.Computed && !f.Required
	f.Computed = f.Computed || len(f.Settings) > 0 || f.UniqueFrom != ""
	if def.EntryOf != nil {
		f.EntryOf = &mapping.Entry{Field: api.Snake(def.EntryOf.Field), Key: def.EntryOf.Key}
	}
	local := def.ClientSide || at.virtual
	if !local && def.EntryOf == nil && (!def.URLParamOnly || at.parent != nil) {
		f.API = at.prefix + cmp.Or(def.APIName, def.Name)
	}
	if def.ReadFrom != "" {
		f.ReadFrom = at.prefix + def.ReadFrom
	}
	if !at.frozen {
		f.Update = b.routes(f, at)
	}
	b.joinMain(f, at)
	// Only a hook can send to the update_url of a nested field.
	sentApart := def.UpdateURL != "" && (at.parent == nil || b.hasUpdateHook())
	f.ForceNew = b.forcesNew(def, at, len(f.Update) > 0 || sentApart)
	if def.WriteOnlyLegacy {
		// A value that is not stored has no change to replace anything for.
		f.WriteOnly, f.NoRead, f.ForceNew = true, true, false
	}
	b.shape(f, at)
	b.values(f)
	b.carrier(f, at)
	b.fieldHooks(f)
	return f
}

// forcesNew applies Magic Modules' rules for ForceNew.
func (b *builder) forcesNew(def *api.Field, at level, hasUpdate bool) bool {
	switch {
	case def.ClientSide || at.virtual:
		return def.Immutable
	case def.Output || def.Type == "Fingerprint":
		return false
	case def.Immutable || def.CreateOnly:
		return true
	}
	return at.forceNew && !hasUpdate
}

// shape sets a field's kind and resolves the fields inside it.
func (b *builder) shape(f *Field, at level) {
	def := f.Def
	f.Kind, f.Enum = cmp.Or(scalarKinds[def.Type], mapping.String), def.EnumValues
	switch {
	case def.Type == "NestedObject":
		f.Kind = mapping.Block
		if !f.Output {
			f.MaxItems = 1
		}
		if def.InList {
			f.Elem = mapping.Block
		}
	case def.Type == "Map":
		f.Kind, f.Set, f.KeyedBy = mapping.NamedBlocks, true, []string{api.Snake(def.KeyName)}
	case def.Type == "Array" && def.ItemType != nil:
		f.Set, f.Unordered, f.MinItems, f.MaxItems = def.IsSet, def.UnorderedList, def.MinSize, def.MaxSize
		f.Kind, f.Elem, f.Enum = mapping.List, cmp.Or(scalarKinds[def.ItemType.Type], mapping.String), def.ItemType.EnumValues
		if def.ItemType.Type == "NestedObject" {
			f.Kind, f.Elem, f.KeepEmpty = mapping.Blocks, 0, f.KeepEmpty || def.ItemType.AllowEmptyObject
			if def.Select != nil {
				f.Elem = mapping.Block
			}
		}
	}
	if itemOrOwn(def).Type != "Enum" {
		f.Enum = nil
	}
	if f.Kind.Nested() {
		b.children(f, at)
	}
}

func itemOrOwn(def *api.Field) *api.Field {
	if def.Type == "Array" && def.ItemType != nil {
		return def.ItemType
	}
	return def
}

func (b *builder) children(f *Field, at level) {
	def := f.Def
	inner := level{
		parent: f, forceNew: f.ForceNew && b.def.Immutable, plain: at.plain || f.Kind != mapping.Block,
		routed: at.routed || len(f.Update) > 0, frozen: at.frozen || def.Immutable,
		// Terraform cannot mark a block sensitive, only the attributes in it.
		sensitive: f.Sensitive, renames: at.renames,
	}
	if def.RenameCalls != nil {
		inner.renames = def.RenameCalls
	}
	if f.Kind == mapping.NamedBlocks {
		key := &Field{
			Pos: def.At("key_name"), Parent: f, Description: "The key of this entry.",
			Field: &mapping.Field{Name: f.KeyedBy[0], Kind: mapping.String, Required: true, ForceNew: f.ForceNew},
		}
		b.bind(&key.Expand, "key_expander", def.KeyExpander, &def.Source)
		b.bind(&key.Equal, "key_diff_suppress_func", def.KeyDiffSuppress, &def.Source)
		f.Children = []*Field{key}
	}
	f.Children = append(f.Children, b.fields(def.Children(), inner)...)
	f.Fields = rows(f.Children)

	for inside := range Walk(f.Children) {
		// An output block is one attribute to Terraform, and is sensitive whole or not at all.
		f.Sensitive = f.Sensitive || inside.Sensitive && f.Output
		// A block whose fields have calls of their own comes and goes through those.
		if len(inside.Update) > 0 && f.Kind == mapping.Block && !def.Immutable {
			f.ForceNew = false
		}
	}
}

// carrier picks the dialect's call for a top-level field, and freezes what neither a request nor a
// hook can change.
func (b *builder) carrier(f *Field, at level) {
	def := f.Def
	if at.flattened != nil && def.UpdateURL == "" {
		def = at.flattened
	}
	immutable := f.Def.Immutable || def.Immutable
	f.Frozen = f.Kind.Nested() && f.Def.Immutable && at.routed
	switch {
	case at.parent == nil && f.namesMain && !f.ForceNew:
		f.Call, f.Mask = mainCall, f.Def.UpdateMaskFields
	case f.API == "" || f.Output && !f.Echo && at.flattened == nil || len(f.Update) > 0:
	case f.NoWrite:
		f.Frozen = !f.Output && f.Def.IgnoreWrite && !b.hasUpdateHook()
	case at.parent != nil:
	case def.UpdateURL != "":
		f.Call = b.separateCall(def)
	case b.def.Immutable:
	case immutable && (b.mainVerb() == http.MethodPatch || f.NotInUpdate):
		f.Frozen = !f.Output && (f.Kind.Nested() || !f.ForceNew) && !b.hasUpdateHook()
	default:
		f.Call, f.Mask = mainCall, f.Def.UpdateMaskFields
	}
}

// addressing freezes the fields that say which object this is: with a new value, an update would
// go to another one. It also lets a location that is left unset keep the provider's at creation.
func (b *builder) addressing() {
	r := b.resource
	path, _, _ := strings.Cut(r.SelfLink, "?")
	for _, name := range slices.Compact(append(mapping.Placeholders(path), r.Table.ReadBy...)) {
		f := Named(r.Fields, name)
		if f == nil || f.Output {
			continue
		}
		if mmv1.IsLocation(name) && !f.Required && f.Default == nil && f.Settings == nil {
			f.Settings = []string{name}
			// The body can do without it if the create's address has it, and a read or the id gives it back.
			inCreate := slices.Contains(mapping.Placeholders(r.Table.Product.BaseURL+r.Table.Create.Path), name)
			inID := slices.Contains(mapping.Placeholders(r.Table.Mapping.ID), name)
			f.AddressOnly = inCreate && (f.Computed && f.ReadPath() != "" || !f.Computed && inID)
		}
		// An update whose path lacks a name of the object's path carries it in the body.
		onlyInBody := slices.Contains(mapping.Placeholders(path), name) && !slices.Contains(mapping.Placeholders(b.mainPath()), name)
		renames := onlyInBody || f.namesMain
		f.Frozen = f.Frozen || !f.ForceNew && len(f.Update) == 0 && (f.Call == "" || f.Call == mainCall && !renames)
	}
}

func snakePaths(paths []string) []string {
	var out []string
	for _, path := range paths {
		out = append(out, snakePath(path))
	}
	return out
}

// snakePath turns a.0.fooBar into a.foo_bar.
func snakePath(path string) string {
	steps := slices.DeleteFunc(strings.Split(path, "."), func(step string) bool { return step == "0" })
	for i, step := range steps {
		steps[i] = api.Snake(step)
	}
	return strings.Join(steps, ".")
}
