package api

// Field is one field of a resource, or the item or value type of a collection.
type Field struct {
	Source
	Name               string   `key:"name" doc:"The field's name. Its snake case is the attribute's name."`
	Type               string   `key:"type" enum:"String,Time,Boolean,Integer,Double,Enum,ResourceRef,Fingerprint,NestedObject,Array,Map,KeyValuePairs,KeyValueLabels,KeyValueAnnotations" doc:"The field's type."`
	Description        string   `key:"description" doc:"What the field means, in Markdown."`
	Include            string   `key:"include,own" doc:"Starts from the field in the product's groups/NAME.yaml. The other keys patch it, as an override does."`
	APIName            string   `key:"api_name" doc:"The JSON key, or a dotted path. With a dot alone, a NestedObject's keys lie in the object around it. Default: name."`
	ReadFrom           string   `key:"read_from,own" doc:"The path in responses, where it differs from the one in requests."`
	Properties         []*Field `key:"properties" doc:"The fields of a NestedObject."`
	ItemType           *Field   `key:"item_type" doc:"The items of an Array."`
	ValueType          *Field   `key:"value_type" doc:"The values of a Map."`
	KeyName            string   `key:"key_name" doc:"The attribute that holds a Map's key."`
	EnumValues         []string `key:"enum_values" doc:"The values that an Enum allows."`
	Resource           string   `key:"resource" doc:"The resource of this product that a ResourceRef points to."`
	FlattenObject      bool     `key:"flatten_object" doc:"The NestedObject's fields join the enclosing level. The JSON stays nested."`
	MinVersion         string   `key:"min_version" doc:"The most stable version that has the field."`
	ExactVersion       string   `key:"exact_version" doc:"The only version that has the field."`
	Exclude            bool     `key:"exclude" doc:"Leaves the field out."`
	DeprecationMessage string   `key:"deprecation_message" doc:"Deprecates the field."`
	ExcludeDocsValues  bool     `key:"exclude_docs_values" doc:"The docs do not list the Enum's values."`

	Required        bool   `key:"required" doc:"The configuration must set the field."`
	Output          bool   `key:"output" doc:"Only the server sets the field."`
	DefaultFromAPI  bool   `key:"default_from_api" doc:"Left unset, the field takes the server's value."`
	DefaultValue    *Value `key:"default_value" doc:"The value of a field that is left unset."`
	Immutable       bool   `key:"immutable" doc:"A change forces replacement."`
	Sensitive       bool   `key:"sensitive" doc:"The value is kept out of plans, logs and errors."`
	WriteOnly       bool   `key:"write_only" doc:"Adds NAME_wo, which is never stored, and NAME_wo_version."`
	WriteOnlyLegacy bool   `key:"write_only_legacy" doc:"The field itself is never stored. It is the older form of write_only, with the twins written out."`
	IsSet           bool   `key:"is_set" doc:"The Array is a Terraform set."`
	UnorderedList   bool   `key:"unordered_list" doc:"The Array is a list whose order means nothing."`
	ConfigModeAttr  bool   `key:"schema_config_mode_attr" doc:"The blocks may also be written as an attribute, so that an empty list can be given."`

	URLParamOnly     bool `key:"url_param_only" doc:"The field fills placeholders, and is never in a body or read."`
	ClientSide       bool `key:"client_side" doc:"The field is never sent or read."`
	IgnoreRead       bool `key:"ignore_read" doc:"The field is sent but not read."`
	IgnoreWrite      bool `key:"ignore_write" doc:"The field is read, and is sent only through its own update."`
	SendEmptyValue   bool `key:"send_empty_value" doc:"Empty values are sent. In a block, they are sent even when the field is unset. The main update sends a removed value as empty."`
	AllowEmptyObject bool `key:"allow_empty_object" doc:"An empty block differs from no block."`

	Validation     *Validation `key:"validation" doc:"A check on the value."`
	ItemValidation *Validation `key:"item_validation" doc:"A check on each item of an Array."`
	MinSize        int         `key:"min_size" doc:"The fewest items in an Array."`
	MaxSize        int         `key:"max_size" doc:"The most items in an Array."`
	Conflicts      []string    `key:"conflicts" doc:"Fields that may not be set with this one, as paths like a.0.b, or ./b for a field beside it."`
	ExactlyOneOf   []string    `key:"exactly_one_of" doc:"Fields of which exactly one must be set."`
	AtLeastOneOf   []string    `key:"at_least_one_of" doc:"Fields of which one or more must be set."`
	RequiredWith   []string    `key:"required_with" doc:"Fields that must be set with this one."`

	UpdateURL        string            `key:"update_url" doc:"The path of a separate update for this top-level field."`
	UpdateVerb       string            `key:"update_verb" enum:"PUT,PATCH,POST,NOOP" doc:"That update's verb. NOOP sends nothing."`
	UpdateID         string            `key:"update_id" doc:"Splits and orders updates that share a path."`
	FingerprintName  string            `key:"fingerprint_name" doc:"A key that is read just before that update and copied into it."`
	UpdateMaskFields []string          `key:"update_mask_fields" doc:"The field's paths in updateMask."`
	Update           []*Route          `key:"update,own,one" doc:"The named calls that carry a change to the field, or to anything in it."`
	RenameCalls      map[string]string `key:"rename_calls,own" doc:"Sends updates inside this block through other calls: old name to new name."`

	KeyedBy         []string      `key:"keyed_by,own" doc:"The attributes that identify an Array's items. Order then means nothing."`
	OmitIfZero      string        `key:"omit_if_zero,own" doc:"An Integer in the Array's items. An item in which it is 0 is the same as no item."`
	Select          *Value        `key:"select,own" doc:"JSON keys and values that mark the API objects which this field stands for. They are added on sending."`
	InList          bool          `key:"in_list,own" doc:"The API holds this NestedObject as an item of a list: the first that select matches."`
	ServerDefault   *Value        `key:"server_default,own" doc:"The value or block that means the same as leaving the field out."`
	ServerItems     []*ServerItem `key:"server_items,own" doc:"Items that the server adds to an Array. Declaring them is optional."`
	ServerKeys      []*ServerKey  `key:"server_keys,own" doc:"Keys that the server adds to a map, or inside the text of a String with codec json."`
	ServerOwned     []*Guard      `key:"server_owned,own,one" doc:"While any of these conditions holds, the server's changes to the value are not drift. {} always holds."`
	CreateOnly      bool          `key:"create_only,own" doc:"State keeps the value that was sent at creation. A change forces replacement, except straight after an import."`
	Nullable        bool          `key:"nullable,own" doc:"Unset differs from false, 0 and an empty list: each is sent as written, and going from one to the other is a change."`
	ClearOnRemoval  bool          `key:"clear_on_removal,own" doc:"Removing this default_from_api field from a configuration clears what was set in it."`
	ChangesWith     []string      `key:"changes_with,own" doc:"When any of these fields changes, this computed field is unknown until apply."`
	Link            string        `key:"link,own" doc:"The collection that the value refers to. A name, a path and a URL are then equal, and a name is sent as a path."`
	EntryOf         *EntryOf      `key:"entry_of,own" doc:"The field is another way to write one entry of a map beside it."`
	UniqueFrom      string        `key:"unique_from,own" doc:"Left unset, the value is made at creation from this field and a unique suffix."`
	ProviderDefault []string      `key:"provider_default,own" doc:"Provider settings that fill the field when it is unset. The first one set wins."`
	AtLeast         string        `key:"at_least,own" doc:"A field beside this Integer. Updates raise the value to it."`
	AtMost          string        `key:"at_most,own" doc:"A field beside this Integer. Updates lower the value to it."`
	PreventsDelete  bool          `key:"prevents_delete,own" doc:"While this Boolean is true, destroy fails."`
	AllLabels       string        `key:"all_labels,own" doc:"For KeyValueLabels: one output of this name stands for terraform_labels and effective_labels."`

	Codec            string `key:"codec,own" doc:"A built-in pair of expand and flatten hooks."`
	CustomExpand     string `key:"custom_expand" hook:"convert" doc:"A hook that turns the attribute into JSON."`
	CustomFlatten    string `key:"custom_flatten" hook:"convert" doc:"A hook that turns JSON into the attribute."`
	KeyExpander      string `key:"key_expander" hook:"convert" doc:"A hook that turns a Map's key into the JSON key."`
	DiffSuppressFunc string `key:"diff_suppress_func" hook:"equal" doc:"A hook that says when two values are equal."`
	KeyDiffSuppress  string `key:"key_diff_suppress_func" hook:"equal" doc:"A hook that says when two keys of a Map are equal."`
	StateFunc        string `key:"state_func" hook:"normalize" doc:"A hook that normalises the configured value."`
	SetHashFunc      string `key:"set_hash_func" hook:"hash" doc:"A hook that gives the identity of a set's item."`

	Imports        Ignored `key:"imports" doc:"Has no effect in Magic Modules either."`
	RemovedMessage Ignored `key:"removed_message" doc:"Has no effect in Magic Modules either."`
}

// Children returns the fields inside f: its properties, or those of its item or value type.
func (f *Field) Children() []*Field {
	switch {
	case f.ItemType != nil:
		return f.ItemType.Properties
	case f.ValueType != nil:
		return f.ValueType.Properties
	}
	return f.Properties
}

// Validation checks a value at plan time.
type Validation struct {
	Source
	Regex    string `key:"regex" doc:"An RE2 expression found in the value. It wins over function."`
	Function string `key:"function" hook:"validate" doc:"A hook that checks the value."`
}

// Route sends a field's change through a named call.
type Route struct {
	Source
	Condition
	Call        string   `key:"call,required" doc:"The name of one of the resource's update_calls, or update for the main update."`
	As          string   `key:"as" doc:"The dotted path in the body, . for the whole body, or ?name for the query. Default: the field's JSON key."`
	Send        string   `key:"send" enum:"value,added,removed,kept,union,nothing" doc:"The new value (the default), the items added or changed, those removed, or nothing. When items both come and go, kept sends those that stay and union the old with the new."`
	Each        bool     `key:"each" doc:"Sends one request for each item, which placeholders know as item."`
	Group       string   `key:"group" doc:"Fields of one group travel together whenever one of them changes."`
	OnlyWith    []string `key:"only_with" doc:"The change can be made only together with a change to one of these fields. Alone, it forces replacement."`
	Paused      bool     `key:"paused" doc:"The resource must be stopped when the call carries a change to this field. See pause."`
	AsText      bool     `key:"as_text" doc:"The call takes this Integer as a JSON string, though the resource holds a number."`
	CannotClear bool     `key:"cannot_clear" doc:"The call cannot say that the field is empty, so removing it forces replacement."`
	AfterCreate bool     `key:"after_create" doc:"The call also runs after a create, if the field is set. For the main update, the create leaves the field out."`
}

// Condition tests attributes, which are looked for beside the field and then outwards.
// Every part given must hold.
type Condition struct {
	WhenSet string            `key:"when_set" doc:"A field that must not be empty."`
	When    map[string]string `key:"when" doc:"Fields, each with a regular expression that its whole value must match."`
	Unless  map[string]string `key:"unless" doc:"Fields, each with a regular expression that its whole value must not match."`
}

// Guard is a condition that stands alone.
type Guard struct {
	Source
	Condition
}

// ServerItem is a list item that the server adds.
type ServerItem struct {
	Source
	Condition
	Value *Value `key:"value,required" doc:"The item, with Terraform's attribute names."`
}

// ServerKey is a map key, or a family of keys, that the server adds.
type ServerKey struct {
	Source
	Condition
	Key      string `key:"key" doc:"The exact key."`
	Prefix   string `key:"prefix" doc:"The start of the keys."`
	Value    string `key:"value" doc:"The server's value. With any other value, the key is the user's."`
	Reserved bool   `key:"reserved" doc:"The API refuses the key, so writing it is an error."`
}

// EntryOf names one entry of a map.
type EntryOf struct {
	Source
	Field string `key:"field,required" doc:"The map."`
	Key   string `key:"key,required" doc:"The entry's key."`
}
