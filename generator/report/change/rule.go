package change

import "github.com/tfloom/tfloom/api"

// Severity says how much a finding matters.
type Severity string

// A Breaking finding fails the check unless it is acknowledged.
const (
	Breaking Severity = "breaking"
	Warning  Severity = "warning"
	Note     Severity = "note"
)

// Rule is one kind of finding.
type Rule struct {
	Name     string
	Severity Severity
	// Why says how it hurts, and Remedy what to do. Both are Markdown.
	Why, Remedy string
}

// Finding is a rule that a change meets. Message is Markdown.
type Finding struct {
	Rule            *Rule
	Product         string
	Resource, Field string
	Message         string
	Pos             api.Pos
}

// Rules lists every rule.
var Rules []*Rule

func rule(severity Severity, name, why, remedy string) *Rule {
	Rules = append(Rules, &Rule{name, severity, why, remedy})
	return Rules[len(Rules)-1]
}

const (
	deprecateFirst = "Keep it with a `deprecation_message` until a major release."
	leaveToAPI     = "Leave the check to the API until a major release."
	showsDrift     = "Configurations that had an empty plan now show a change, or a replacement."
)

var (
	resourceRemoved   = rule(Breaking, "resource-removed", "Configurations and state that use it stop working.", deprecateFirst+" To rename the definition, keep the type with `legacy_name`.")
	dataSourceRemoved = rule(Breaking, "data-source-removed", "Configurations that read it stop working.", "Keep it until a major release.")
	betaOnly          = rule(Breaking, "becomes-beta-only", "Users of the more stable provider lose it.", "Take `min_version` out, and deprecate it instead.")
	endpointRemoved   = rule(Breaking, "endpoint-setting-removed", "Provider blocks that set it fail.", "Keep the product's `name`, and use `display_name` for the docs.")
	timeoutCut        = rule(Breaking, "timeout-cut", "Operations that finished in time may now fail halfway.", "Keep the longer default; users can shorten it in a `timeouts` block.")
	importerRemoved   = rule(Breaking, "importer-removed", "Import blocks and commands fail.", "Take `exclude_import` out.")
	importChanged     = rule(Breaking, "import-format-changed", "Ids that imported now fail, or mean another object.", "Keep the old form in `import_format`, beside the new one.")
	identityChanged   = rule(Breaking, "identity-changed", "Terraform refuses state whose identity it cannot decode, or whose identity has a higher version.",
		"Keep the identity, and never lower `identity_schema_version`. To drop an attribute, raise that version.")
	idChanged       = rule(Breaking, "id-format-changed", "Everything that refers to the `id` sees a new value, and may be replaced.", "Keep the old form in `id_format`.")
	deletionChanged = rule(Breaking, "deletion-changed", "Destroy deletes what it kept, or keeps what it deleted.", "Keep the old behaviour as the default, and let users choose with `deletion_policy`.")
	versionLowered  = rule(Breaking, "schema-version-lowered", "Terraform refuses state that has a higher version.", "Keep `schema_version`.")

	fieldRemoved     = rule(Breaking, "field-removed", "Configurations that set it or refer to it fail.", deprecateFirst+" To follow a rename in the API, use `api_name`.")
	typeChanged      = rule(Breaking, "type-changed", "Configurations, expressions and state may no longer fit.", "Add a field with a new name, and deprecate this one.")
	newRequired      = rule(Breaking, "new-required-field", "Every existing configuration lacks it, and fails.", "Make it optional.")
	becomesRequired  = rule(Breaking, "optional-to-required", "Configurations that leave it out fail.", "Keep it optional until a major release.")
	becomesOutput    = rule(Breaking, "becomes-output", "Configurations that set it fail.", "Keep it optional, with `default_from_api` and a `deprecation_message`.")
	computedRemoved  = rule(Breaking, "computed-to-optional", "Configurations that leave it out now plan to clear the server's value.", "Keep `default_from_api`.")
	defaultChanged   = rule(Breaking, "default-changed", "Configurations that leave it out get another value.", "Keep the old default until a major release.")
	immutableDefault = rule(Breaking, "new-immutable-default", "An existing resource that has another value is replaced.", "If the server gives that value by itself, say so with `server_default` in place of `default_value`.")
	minimumGrew      = rule(Breaking, "minimum-grew", "Configurations with fewer items fail.", leaveToAPI)
	maximumShrank    = rule(Breaking, "maximum-shrank", "Configurations with more items fail.", leaveToAPI)
	becomesImmutable = rule(Breaking, "becomes-immutable", "A change that was made in place now destroys the resource.", "Keep the update. If it never worked, acknowledge this.")
	becomesSensitive = rule(Breaking, "becomes-sensitive", "Outputs that show it fail until they are marked `sensitive`, and so does `for_each` over it.", "Wait for a major release, or acknowledge this if it is a secret.")
	nowVisible       = rule(Breaking, "no-longer-sensitive", "Plans and logs now show the value.", "Keep `sensitive`, or acknowledge this if it is no secret.")
	becomesUnread    = rule(Breaking, "becomes-unread", "Drift goes unnoticed, and import leaves it empty.", "Keep reading it. For another spelling from the server, use `diff_suppress_func`.")
	enumRemoved      = rule(Breaking, "enum-value-removed", "Configurations that use the value fail.", "Keep the value until a major release.")
	validationAdded  = rule(Breaking, "validation-changed", "Values that were accepted may now fail.", leaveToAPI+" If the API has always refused those values, acknowledge this.")
	newExactlyOne    = rule(Breaking, "new-exactly-one-of", "Configurations that set none of them, or several, fail.", leaveToAPI)
	newAtLeastOne    = rule(Breaking, "new-at-least-one-of", "Configurations that set none of them fail.", leaveToAPI)
	newConflict      = rule(Breaking, "new-conflict", "Configurations that set both fail.", leaveToAPI)
	newRequiredWith  = rule(Breaking, "new-required-with", "Configurations that set it alone fail.", leaveToAPI)
	suppressRemoved  = rule(Breaking, "diff-suppression-removed", showsDrift, "Keep the rule that made the two spellings equal.")
	defaultWithdrawn = rule(Breaking, "server-default-withdrawn", showsDrift, "Keep `server_default` as it was.")
	itemWithdrawn    = rule(Breaking, "server-item-withdrawn", showsDrift, "Keep the entry for as long as any existing resource has it.")

	defaultUnknown = rule(Warning, "server-default-unknown",
		"If the server fills it in, each new or imported resource that leaves it out is replaced on every run.",
		"Give it `server_default` or `default_from_api`, or check that the server leaves it empty. `tfloom verify --base` rehearses the upgrade.")
	suppressChanged = rule(Warning, "diff-suppression-changed", "Values that were equal may now differ.", "Check that the new rule accepts all that the old one did.")
)

// The rules that are about a comparison as a whole, or about examples.
var (
	RuntimeChanged    = rule(Warning, "runtime-changed", "Every resource runs this code.", "Review it as a change to all of them.")
	DownstreamRemoved = rule(Breaking, "downstream-removed", "Its repository no longer follows the definitions, and one that takes its place is not compared with it.",
		"Keep it in `downstreams.yaml`, or archive the repository and acknowledge this.")
	ProviderChanged = rule(Breaking, "provider-changed", "Configurations and state that name the provider, or set its settings, stop working.", "Keep `namespace` and `auth` until a major release.")
	BaseInvalid     = rule(Breaking, "base-invalid", "A breaking change there would go unnoticed.", "Review that file's change by eye, and acknowledge this.")
	EditedByHand    = rule(Warning, "edited-by-hand", "`tfloom generate` refuses to overwrite it.", "Move the edit into the definitions or `overrides/`.")
	UnusedEntry     = rule(Warning, "unused-acknowledgement", "It may be misspelt.", "Correct the entry, or remove it.")
	NotInExample    = rule(Note, "not-in-example", "Nothing shows or exercises it.", "Set it in one of the resource's `samples`.")
)
