package model

// Builtin is a hook that the runtime supplies.
type Builtin struct {
	Name string
	Kind string
	// Func is the Go name, in package builtin unless it says another. With Args, it is a function
	// that returns the hook.
	Func string
	// Args has a letter for each argument: s for a string and i for an integer.
	Args string
	// Aliases are Magic Modules' names for the hook.
	Aliases []string
	Doc     string
}

// Magic Modules names a hook by its template's path or by a Go expression.
const (
	mmFlatten = "templates/terraform/custom_flatten/"
	mmExpand  = "templates/terraform/custom_expand/"
	mmImport  = "templates/terraform/custom_import/"
	mmDecoder = "templates/terraform/decoders/"
)

func aka(names ...string) []string { return names }

// Builtins lists the hooks that need no Go.
var Builtins = []Builtin{
	{"last_segment", "convert", "LastSegment", "", aka(mmFlatten+"name_from_self_link.tmpl", mmExpand+"resource_from_self_link.go.tmpl"), "Keeps what follows the last slash."},
	{"link_v1", "convert", "gcp.LinkV1", "", nil, "Gives Compute Engine links the version v1."},
	{"id_from_name", "convert", "IDFromName", "", aka(mmFlatten + "id_from_name.tmpl"), "Reads the last segment of the resource's `name`."},
	{"default_if_empty", "convert", "DefaultIfEmpty", "", aka(mmFlatten + "default_if_empty.tmpl"), "Reads a missing or empty value as `default_value`."},
	{"resource_id", "convert", "ResourceID", "", aka(mmExpand + "shortname_to_url.go.tmpl"), "Sends the resource's id."},
	{"full_path", "convert", "gcp.FullPath", "", aka(mmExpand+"resourceref_with_validation.go.tmpl", mmExpand+"array_resourceref_with_validation.go.tmpl"),
		"Sends a ResourceRef's name or link as a global, regional or zonal path, going by its `resource`."},
	{"json_text", "convert", "JSONText", "", aka(mmFlatten + "json_schema.tmpl"), "Reads any JSON value as compact text."},
	{"parse_json", "convert", "ParseJSON", "", aka(mmExpand + "json_value.tmpl"), "Sends text as the JSON value that it spells."},
	{"parse_json_object", "convert", "ParseJSONObject", "", aka(mmExpand + "json_schema.tmpl"), "The same, for text that must spell an object."},
	{"in_seconds", "convert", "InSeconds", "", nil, "Sends a duration such as `4h` in seconds."},
	{"zero_is_unset", "convert", "ZeroIsUnset", "", nil, "Leaves a 0 out of a request."},
	{"keep_alias", "convert", "KeepAlias", "s", nil, "Leaves one of the values `A, B` in state, where the server answers with what it stood for."},

	{"deleted_is_gone", "body", "DeletedIsGone", "", aka(mmDecoder + "treat_deleted_state_as_gone.go.tmpl"), "As a decoder, treats `state: DELETED` as absent."},
	{"gone_when", "body", "GoneWhen", "ss", nil, "As a decoder, treats an object as absent while a dotted path has a value. The value `*` is any that is set."},
	{"name_to_self_link", "body", "gcp.NameToSelfLink", "", aka(mmDecoder + "long_name_to_self_link.go.tmpl"), "As a decoder, stores the returned name in `self_link` and keeps the short one."},

	{"ignore_case", "equal", "IgnoreCase", "", aka("tpgresource.CaseDiffSuppress"), "Ignores case."},
	{"ignore_pattern", "equal", "IgnorePattern", "s", nil, "Compares values once the matches of an RE2 expression are removed from both."},
	{"same_duration", "equal", "SameDuration", "", aka("tpgresource.DurationDiffSuppress"), "Compares durations."},
	{"same_time", "equal", "SameTime", "", nil, "Compares RFC 3339 times in any zone, and times of day such as 03:00."},
	{"same_last_segment", "equal", "SameLastSegment", "", aka("tpgresource.CompareResourceNames"), "Compares what follows the last slash."},
	{"same_relative_path", "equal", "SameRelativePath", "", aka("tpgresource.CompareSelfLinkRelativePaths"), "Compares links without the API's address. For Google, that is from `projects/` on."},
	{"same_link_or_name", "equal", "SameLinkOrName", "", aka("tpgresource.CompareSelfLinkOrResourceName"), "Also takes a bare name for a link that ends in it."},
	{"ignore_project_number", "equal", "gcp.IgnoreProjectNumber", "", aka("tpgresource.ProjectNumberDiffSuppress"), "Takes a project's number in state for the id in the configuration."},
	{"empty_block_is_unset", "equal", "EmptyBlockIsUnset", "", aka("tpgresource.EmptyOrUnsetBlockDiffSuppress"), "Takes a block of empty values for no block."},
	{"empty_means", "equal", "EmptyMeans", "s", aka("tpgresource.EmptyOrDefaultStringSuppress"), "Takes empty text for the argument."},
	{"same_values", "equal", "SameValues", "s", nil, "Takes the values of each group in `A = B, C = D` for each other. A value may be empty."},
	{"any_value_for", "equal", "AnyValueFor", "s", nil, "Accepts whatever the server has while the configuration has one of the values `A, B`."},
	{"same_version", "equal", "SameVersion", "", nil, "Takes the start of a version, such as `1.33`, for the whole one."},
	{"same_range", "equal", "SameRange", "", nil, "Compares IP addresses and ranges by value, and takes a size such as `/24` for any range of that size."},

	{"normalize_json", "normalize", "NormalizeJSON", "", nil, "Disregards space, key order and the spelling of numbers in JSON text."},

	{"int_between", "validate", "IntBetween", "ii", aka("validation.IntBetween"), "Accepts whole numbers in a range."},
	{"int_at_least", "validate", "IntAtLeast", "i", aka("validation.IntAtLeast"), "Accepts whole numbers from a minimum."},
	{"length_between", "validate", "LengthBetween", "ii", aka("validation.StringLenBetween"), "Accepts text whose count of characters is in a range."},
	{"matches", "validate", "Regexp", "s", aka("verify.ValidateRegexp"), "Accepts text in which an RE2 expression is found."},
	{"is_json", "validate", "JSON", "", aka("validation.StringIsJSON"), "Accepts JSON text."},
	{"is_base64", "validate", "Base64", "", aka("verify.ValidateBase64String"), "Accepts standard base64."},
	{"is_dns_label", "validate", "DNSLabel", "", aka("verify.ValidateGCEName"), "Accepts 1 to 63 lower-case letters, digits or hyphens, with a letter first and no hyphen last."},

	{"import_name", "step", "ImportName", "", aka(mmImport + "set_id_name_with_slashes.go.tmpl"), "Takes the whole import id as `name`."},
	{"import_project_and_name", "step", "gcp.ImportProjectAndName", "", aka(mmImport + "self_link_as_name.tmpl"), "Takes the import id `NAME` or `PROJECT NAME`."},
	{"import_name_with_project", "step", "gcp.ImportNameWithProject", "", aka(mmImport + "self_link_as_name_set_project.go.tmpl"), "Takes the whole import id as `name`, and its second segment as `project`."},
	{"sleep", "step", "Sleep", "i", nil, "Pauses for some seconds."},
	{"with_body", "step", "WithBody", "s", nil, "Before a request, gives it JSON with placeholders as its body, or lays that over the body that it has."},
	{"new_only_if", "step", "NewOnlyIf", "i", nil, "As `pre_create`, takes a success with any other status to be about an object from before, and refuses it."},
	{"keep_additions", "step", "KeepAdditions", "", nil, "As `post_create`, keeps what the server has put in unset fields from forcing a replacement."},

	{"only_grows", "plan", "OnlyGrows", "s", nil, "For the number at a dotted path: an edit that lowers it forces replacement, and a higher one on the server stays."},
	{"only_gains", "plan", "OnlyGains", "s", nil, "For the switch or list at a dotted path: turning it off, or taking an item away, forces replacement."},
	{"only_widens", "plan", "OnlyWidens", "s", nil, "For the CIDR range at a dotted path: one that does not hold the old range forces replacement."},
	{"only_upgrades", "plan", "OnlyUpgrades", "s", nil, "For the version at a dotted path: a lower one forces replacement."},
	{"set_once", "plan", "SetOnce", "s", nil, "For the value at a dotted path: it may come and go, but another in its place forces replacement."},
	{"never_goes_back", "plan", "NeverGoesBack", "ss", nil, "For the field at a dotted path, and its values `A, B, C` in order: warns that a step back will fail."},
	{"only_if_edited", "plan", "OnlyIfEdited", "s", nil, "For a field that an earlier provider never sent: a difference is left alone unless it is known to be an edit."},

	{"exists", "poll", "Exists", "", aka("transport_tpg.PollCheckForExistence"), "Waits until the resource can be read."},
	{"absent", "poll", "Absent", "", aka("transport_tpg.PollCheckForAbsence"), "Waits until the resource is gone."},

	{"located_operation", "poller", "gcp.LocatedOperation", "", nil, "Fills `{{location}}` or `{{region}}` in the host from the operation's name."},

	{"too_many_requests", "retry", "TooManyRequests", "", aka("transport_tpg.Is429QuotaError"), "Picks status 429."},
	{"concurrent_edit", "retry", "gcp.ConcurrentEdit", "", aka("transport_tpg.IsMonitoringConcurrentEditError"), "Picks a 409 that reports concurrent edits."},
	{"any_not_found", "error", "AnyNotFound", "", nil, "Takes a 404 in HTML or plain text for the API's own."},
	{"gone_if", "error", "GoneIf", "is", nil, "Takes a status, with a message in which an RE2 expression is found, to mean gone."},
	{"gone_if_empty", "error", "GoneIfEmpty", "", nil, "Takes a read that gives no body, `null`, `{}` or in place of an object `[]` to mean gone."},
}

// Spellings has the Magic Modules references that stand for a whole use of a built-in, arguments included.
var Spellings = map[string]string{
	"templates/terraform/post_create/sleep.go.tmpl":       "sleep(5)",
	"templates/terraform/post_delete/sleep.go.tmpl":       "sleep(5)",
	"templates/terraform/post_create/sleep_1_min.go.tmpl": "sleep(60)",

	"func(v interface{}) string { s, _ := structure.NormalizeJsonString(v); return s }": "normalize_json",
}

// Codec is a pair of built-in hooks for a value that the API spells another way.
type Codec struct{ Name, Expand, Flatten, Args, Doc string }

// Codecs lists the values of the codec key.
var Codecs = []Codec{
	{"int64", "AsText", "", "", "An Integer that JSON carries as a string."},
	{"negate", "Negate", "Negate", "", "A Boolean that the API holds the opposite of."},
	{"bool_text", "TextToBool", "BoolToText", "", "`TRUE` or `FALSE` for a JSON Boolean."},
	{"key_value_items", "MapToItems", "ItemsToMap", "", "A map that the API holds as a list of `key` and `value`."},
	{"wrap", "Wrap", "Unwrap", "s", "Values that the API holds as objects with this one key."},
	{"json", "ParseJSON", "JSONText", "", "JSON text for any value of the API's."},
}

func builtinNames(kind string) []string {
	var names []string
	for _, b := range Builtins {
		if b.Kind == kind {
			names = append(names, b.Name)
		}
	}
	return names
}
