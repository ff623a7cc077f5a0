package api

import (
	"cmp"
	"slices"
	"strings"
)

var (
	mapTypes    = []string{"KeyValuePairs", "KeyValueLabels", "KeyValueAnnotations"}
	scalarTypes = []string{"String", "Time", "Boolean", "Integer", "Double", "Enum", "ResourceRef", "Fingerprint"}
)

// typedKey is a key that only some types have a use for. Where Magic Modules accepts it on other
// types, to no effect, that is a warning.
type typedKey struct {
	types    []string
	harmless bool
}

var typedKeys = map[string]typedKey{
	"properties":      {[]string{"NestedObject"}, false},
	"flatten_object":  {[]string{"NestedObject"}, false},
	"in_list":         {[]string{"NestedObject"}, false},
	"item_type":       {[]string{"Array"}, false},
	"item_validation": {[]string{"Array"}, true},
	"min_size":        {[]string{"Array"}, true},
	"max_size":        {[]string{"Array"}, true},
	"is_set":          {[]string{"Array", "Map"}, true},
	"unordered_list":  {[]string{"Array"}, true},
	"keyed_by":        {[]string{"Array"}, false},
	"omit_if_zero":    {[]string{"Array"}, false},
	"server_items":    {[]string{"Array"}, false},
	"select":          {[]string{"Array", "NestedObject"}, false},
	"rename_calls":    {[]string{"Array", "NestedObject"}, false},
	"value_type":      {[]string{"Map"}, false},
	"key_name":        {[]string{"Map"}, true},
	"enum_values":     {[]string{"Enum"}, true},
	"validation":      {append(slices.Clone(scalarTypes), mapTypes...), true},
	"server_keys":     {mapTypes, false},
	"all_labels":      {[]string{"KeyValueLabels"}, false},
	"nullable":        {append([]string{"Array", "NestedObject"}, scalarTypes...), false},
	"write_only":      {scalarTypes, false},
	"link":            {[]string{"String", "ResourceRef", "Array"}, false},
	"entry_of":        {[]string{"String"}, false},
	"unique_from":     {[]string{"String"}, false},
	"at_least":        {[]string{"Integer"}, false},
	"at_most":         {[]string{"Integer"}, false},
	"prevents_delete": {[]string{"Boolean"}, false},
}

// fields checks the fields of a resource, or of parent.
func (v validator) fields(fields []*Field, parent *Field) {
	for _, f := range fields {
		if len(f.keys) == 0 {
			continue // decoding has said why
		}
		if !f.Has("name") {
			v.Errorf(f.Pos, "the field lacks the key name")
			continue // every other message would start with the name
		}
		v.name(&f.Source, "name", f.Name, fieldName)
		if !f.Has("type") && !f.Exclude {
			v.Errorf(f.Pos, "%s lacks the key type", f.Name)
		}
		if f.Description == "" && !f.Exclude && !f.FlattenObject {
			v.Warnf(f.Pos, "%s lacks the key description", f.Name)
		}
		if f.Resource != "" && !slices.Contains(v.resourceNames(), f.Resource) {
			v.Warnf(f.At("resource"), "resource names %s, which this product does not define%s", f.Resource, Suggest(f.Resource, v.resourceNames()))
		}
		v.version(&f.Source, "min_version", f.MinVersion)
		v.version(&f.Source, "exact_version", f.ExactVersion)
		v.shape(f, f.Name)
		v.flags(f, parent)
		v.behaviour(f)
		v.fields(f.Children(), f)
	}
}

// shape checks that a field, or an item type, has the keys of its type and no others.
func (v validator) shape(f *Field, name string) {
	typ := cmp.Or(f.Type, "String")
	if !slices.Contains(tableOf(fieldType).byName["type"].Enum, typ) {
		return // decoding has said why
	}
	for _, k := range f.keys {
		if k.key == "server_keys" && f.HoldsJSONText() {
			continue
		}
		if rule, typed := typedKeys[k.key]; typed && !k.null && !slices.Contains(rule.types, typ) {
			report := v.Errorf
			if rule.harmless {
				report = v.Warnf
			}
			report(k.pos, "%s is for %s, but %s is of type %s%s", k.key, strings.Join(rule.types, ", "), name, typ, misplaced(f, k.key))
		}
	}
	switch {
	case typ == "Enum" && len(f.EnumValues) == 0 && !f.Output:
		v.Warnf(f.Pos, "the Enum %s has no enum_values, so any text is accepted", name)
	case typ == "NestedObject" && !f.Mentions("properties") && !f.Exclude:
		v.Errorf(f.Pos, "the NestedObject %s lacks the key properties (write properties: [] for an empty block)", name)
	case typ == "Array" && f.ItemType == nil:
		v.Errorf(f.Pos, "the Array %s lacks the key item_type", name)
	case typ == "Array" && slices.Contains([]string{"Array", "Map"}, f.ItemType.Type):
		v.Errorf(f.ItemType.At("type"), "the items of %s cannot be of type %s; put that in a NestedObject", name, f.ItemType.Type)
	case typ == "Array":
		v.shape(f.ItemType, "the item_type of "+name)
	case typ == "Map" && (f.ValueType == nil || f.KeyName == ""):
		v.Errorf(f.Pos, "the Map %s needs key_name and value_type (a map of strings is KeyValuePairs)", name)
	case typ == "Map" && f.ValueType.Type != "" && f.ValueType.Type != "NestedObject":
		v.Errorf(f.ValueType.At("type"), "the value_type of %s must be a NestedObject (a map of strings is KeyValuePairs)", name)
	}
	v.name(&f.Source, "key_name", f.KeyName, fieldName)
	v.name(&f.Source, "all_labels", f.AllLabels, typeName)
	v.notNegative(&f.Source, "min_size", f.MinSize)
	v.notNegative(&f.Source, "max_size", f.MaxSize)
	if f.MaxSize > 0 && f.MinSize > f.MaxSize {
		v.Errorf(f.At("min_size"), "min_size (%d) is greater than max_size (%d)", f.MinSize, f.MaxSize)
	}
	seen := map[string]bool{}
	for _, value := range f.EnumValues {
		if seen[value] {
			v.Warnf(f.At("enum_values"), "enum_values has %s twice", value)
		}
		seen[value] = true
	}
	for _, check := range []*Validation{f.Validation, f.ItemValidation} {
		if check != nil {
			v.regex(check.At("regex"), "regex", check.Regex)
		}
	}
}

func misplaced(f *Field, key string) string {
	switch {
	case f.Type == "String" && key == "server_keys":
		return "; a String may have it with codec: json"
	case f.Type == "Array" && key == "validation":
		return "; item_validation checks the items"
	case f.Type == "Array" && (key == "properties" || key == "enum_values"):
		return "; it belongs under item_type"
	}
	return ""
}

// flags finds keys that contradict each other.
func (v validator) flags(f *Field, parent *Field) {
	hasDefault := f.DefaultValue != nil
	for _, clash := range []struct {
		holds, fatal bool
		first, key   string
	}{
		{f.Required && f.Output, true, "required", "output"},
		{f.Required && hasDefault, true, "required", "default_value"},
		{f.DefaultFromAPI && hasDefault, true, "default_value", "default_from_api"},
		{f.Output && hasDefault, false, "output", "default_value"},
		{f.Required && f.DefaultFromAPI, false, "default_from_api", "required"},
		{f.Output && f.DefaultFromAPI, false, "default_from_api", "output"},
		{f.Output && f.WriteOnly, true, "output", "write_only"},
		{f.Output && len(f.Update) > 0, true, "output", "update"},
		{f.Immutable && slices.ContainsFunc(f.Update, (*Route).changesField), true, "immutable", "update"},
		{f.CreateOnly && slices.ContainsFunc(f.Update, func(r *Route) bool { return r.Call != MainCall || r.changesField() }), true, "create_only", "update"},
		{f.UpdateURL != "" && len(f.Update) > 0, true, "update_url", "update"},
		{f.Required && f.ServerDefault != nil, true, "required", "server_default"},
		{f.Required && len(f.ProviderDefault) > 0, true, "required", "provider_default"},
		{f.Required && f.UniqueFrom != "", true, "required", "unique_from"},
		{f.Has("min_version") && f.Has("exact_version"), false, "exact_version", "min_version"},
	} {
		if clash.holds && clash.fatal {
			v.Errorf(f.At(clash.key), "%s cannot have both %s and %s", f.Name, clash.first, clash.key)
		} else if clash.holds {
			v.Warnf(f.At(clash.key), "%s has no effect on %s, which has %s", clash.key, f.Name, clash.first)
		}
	}
	for _, key := range []string{"url_param_only", "update_url", "update_mask_fields"} {
		if parent != nil && !parent.FlattenObject && f.Has(key) {
			v.Warnf(f.At(key), "%s has no effect on %s, which is not a top-level field", key, f.Name)
		}
	}
	if f.ClearOnRemoval && !f.DefaultFromAPI {
		v.Errorf(f.At("clear_on_removal"), "clear_on_removal is for fields with default_from_api; removing any other field clears it anyway")
	}
	if len(f.ChangesWith) > 0 && !f.Output && !f.DefaultFromAPI {
		v.Errorf(f.At("changes_with"), "changes_with is for fields with output or default_from_api")
	}
}

// behaviour checks the keys that describe requests and the server.
func (v validator) behaviour(f *Field) {
	v.template(&f.Source, "update_url", f.UpdateURL)
	v.template(&f.Source, "link", f.Link)
	for key, path := range map[string]string{"api_name": f.APIName, "read_from": f.ReadFrom} {
		if inline := path == "." && key == "api_name" && f.Type == "NestedObject"; f.Has(key) && !inline && slices.Contains(strings.Split(path, "."), "") {
			v.Errorf(f.At(key), "%s must be a JSON key or a dotted path, but is %q", key, path)
		}
	}
	for _, route := range f.Update {
		v.condition(&route.Source, route.Condition)
		collection := f.Type == "Array" || slices.Contains(mapTypes, f.Type) && route.Send != "kept" && route.Send != "union"
		if partial := route.Send != "" && route.Send != "value" && route.Send != "nothing"; partial && !collection {
			v.Errorf(route.At("send"), "send: %s is not for a field of type %s", route.Send, f.Type)
		}
		if route.Each && f.Type != "Array" {
			v.Errorf(route.At("each"), "each is for an Array, but %s is of type %s", f.Name, f.Type)
		}
	}
	for _, item := range f.ServerItems {
		v.condition(&item.Source, item.Condition)
	}
	for _, guard := range f.ServerOwned {
		v.condition(&guard.Source, guard.Condition)
	}
	for _, key := range f.ServerKeys {
		v.condition(&key.Source, key.Condition)
		if (key.Key == "") == (key.Prefix == "") {
			v.Errorf(key.Pos, "an entry of server_keys needs either key or prefix")
		}
	}
}
