package api

// Resource is one resource definition.
type Resource struct {
	Source
	// Stem is the file's name without its extension.
	Stem string

	Name               string   `key:"name,required" doc:"The resource's name in PascalCase."`
	Description        string   `key:"description,required" doc:"What the resource is, in Markdown."`
	LegacyName         string   `key:"legacy_name" doc:"The whole Terraform type name, where it is not derived."`
	MinVersion         string   `key:"min_version" doc:"The most stable version that has the resource."`
	DeprecationMessage string   `key:"deprecation_message" doc:"Deprecates the resource and its IAM resources."`
	Exclude            bool     `key:"exclude" doc:"Generates no resource."`
	ExcludeResource    bool     `key:"exclude_resource" doc:"Generates only the IAM resources."`
	Parameters         []*Field `key:"parameters" doc:"Fields that address the resource. They are in the body too, unless url_param_only."`
	Properties         []*Field `key:"properties" doc:"The resource's fields."`
	VirtualFields      []*Field `key:"virtual_fields" doc:"Fields that are never sent or read."`

	BaseURL          string   `key:"base_url" doc:"The collection's path."`
	SelfLink         string   `key:"self_link" doc:"The resource's path. Default: base_url and /{{name}}."`
	CreateURL        string   `key:"create_url" doc:"The create path. Default: base_url for POST, else self_link."`
	UpdateURL        string   `key:"update_url" doc:"The update path. Default: self_link."`
	DeleteURL        string   `key:"delete_url" doc:"The delete path. Default: self_link."`
	CreateVerb       string   `key:"create_verb" enum:"POST,PUT,PATCH" doc:"Default: POST."`
	ReadVerb         string   `key:"read_verb" enum:"GET,POST" doc:"Default: GET."`
	UpdateVerb       string   `key:"update_verb" enum:"PUT,PATCH,POST" doc:"Default: PUT."`
	DeleteVerb       string   `key:"delete_verb" enum:"DELETE,POST,PUT,PATCH" doc:"Default: DELETE."`
	ReadQueryParams  string   `key:"read_query_params" doc:"Text appended to the read path."`
	UpdateMask       bool     `key:"update_mask" doc:"The update lists its changed fields in updateMask."`
	Immutable        bool     `key:"immutable" doc:"There is no main update: a field without an update of its own forces replacement."`
	RequestWrapper   string   `key:"request_wrapper,own" doc:"The key that the create body goes under, or [] for a list of one."`
	ResponseWrapper  string   `key:"response_wrapper,own" doc:"The key that responses hold the resource under."`
	SendZeros        bool     `key:"send_zeros,own" doc:"Sends each false and 0 that the configuration writes, in every field."`
	IdempotencyToken string   `key:"idempotency_token,own" doc:"Where a write carries a UUID that is kept across retries: a body key, or ?name for the query."`
	CheckAbsent      bool     `key:"check_absent,own" doc:"Whether a create reads first and refuses an object that exists. Default: true, but for an object that always exists."`
	ListReads        bool     `key:"list_reads,own" doc:"Listing the collection shows each object as a read does, under its name. A refresh of more than ten then lists once."`
	UpdateCalls      []*Call  `key:"update_calls,own" doc:"Named requests that fields are updated through, in the order they run."`
	Pause            *Pause   `key:"pause,own" doc:"How to stop and restart the resource around calls that need it stopped."`
	Mutex            string   `key:"mutex" doc:"A lock held alone through each write and its wait."`
	SharedMutex      string   `key:"shared_mutex,own" doc:"A lock shared with other writers, but not with one that holds it as mutex."`
	Retry            []*Retry `key:"retry,own" doc:"More errors to retry."`

	Headers map[string]string `key:"headers,own" doc:"Headers for each request, each with a template of its value. They replace the product's of the same name, and an empty one is not sent."`
	Paging  *Paging           `key:"paging,own" doc:"How to ask for the next page of a list. With {}, totals and tokens in a response are no sign of more pages."`

	Timeouts     *Timeouts    `key:"timeouts" doc:"Default time limits."`
	Async        *Async       `key:"async" doc:"How to wait for a write."`
	AutogenAsync bool         `key:"autogen_async" doc:"This resource's operation.base_url serves the whole product."`
	Ready        *Ready       `key:"ready,own" doc:"Waits on the resource's own status after a create."`
	NestedQuery  *NestedQuery `key:"nested_query" doc:"The resource is one item of a list in the response."`

	IDFormat              string   `key:"id_format" doc:"The Terraform id. Default: self_link."`
	ImportFormat          []string `key:"import_format" doc:"Ids that import accepts. Short forms of the first are added."`
	Identity              []string `key:"identity" doc:"The fields that tell one resource from another. Default: name."`
	HasSelfLink           bool     `key:"has_self_link" doc:"Adds the output self_link."`
	LegacyLongFormProject bool     `key:"legacy_long_form_project" doc:"Placeholders take the last segment of their value."`
	ExcludeDelete         bool     `key:"exclude_delete" doc:"Destroy only forgets the object."`
	ExcludeRead           bool     `key:"exclude_read" doc:"Refresh does nothing."`
	ExcludeImport         bool     `key:"exclude_import" doc:"The resource cannot be imported."`

	ExcludeIdentityGeneration bool `key:"exclude_identity_generation" doc:"The resource has no Terraform identity."`
	ExcludeIdentityFromImport bool `key:"exclude_identity_from_identity_import" doc:"The Terraform identity disregards the identity key."`
	IdentitySchemaVersion     int  `key:"identity_schema_version" doc:"The version of the Terraform identity. Default: 1."`
	IdentityUpgraders         bool `key:"identity_upgraders" doc:"Hooks named IdentityPRODUCTRESOURCEUpgradeVN upgrade older identities."`

	DeletionPolicyDefault   string `key:"deletion_policy_default" doc:"deletion_policy when neither the resource nor the provider sets it. Default: DELETE."`
	DeletionPolicyExclude   bool   `key:"deletion_policy_exclude" doc:"Leaves out the deletion_policy attribute."`
	ExcludeAttributionLabel bool   `key:"exclude_attribution_label" doc:"Leaves out the provider's attribution label."`
	BypassClientsideCheck   bool   `key:"bypass_clientside_update_check" doc:"The main update is sent even when no field in it has changed."`
	IndirectUserProject     bool   `key:"supports_indirect_user_project_override" doc:"The quota project is the one in the request's path."`

	SchemaVersion           int      `key:"schema_version" doc:"The version of the resource's state."`
	StateUpgraders          bool     `key:"state_upgraders" doc:"Hooks named ResourcePRODUCTRESOURCEUpgradeVN upgrade older state."`
	StateUpgradeBaseVersion int      `key:"state_upgrade_base_schema_version" doc:"The oldest state version that has an upgrader."`
	MigrateState            string   `key:"migrate_state" hook:"upgrade" doc:"A hook that upgrades state older than the first upgrader."`
	CustomCode              *Hooks   `key:"custom_code" doc:"Hooks around requests."`
	CustomDiff              []string `key:"custom_diff" hook:"plan" doc:"Hooks that adjust or refuse a plan."`
	ErrorRetryPredicates    []string `key:"error_retry_predicates" hook:"retry" doc:"Hooks that pick more errors to retry."`
	ErrorAbortPredicates    []string `key:"error_abort_predicates" hook:"retry" doc:"Hooks that pick errors never to retry."`
	ReadErrorTransform      string   `key:"read_error_transform" hook:"error" doc:"A hook that rewrites a read's error, for example into a 404."`

	DataSource             bool        `key:"data_source,own" doc:"Adds a data source of the same name."`
	DatasourceExperimental *DataSource `key:"datasource_experimental" doc:"Magic Modules' spelling of data_source."`
	GenerateListResource   bool        `key:"generate_list_resource" doc:"Adds a list resource for terraform query."`
	ListFilter             string      `key:"list_filter" doc:"A filter that the list resource always sends."`
	CollectionURLKey       string      `key:"collection_url_key" doc:"The key of the items in a list response. Default: the plural of the name."`
	IAMPolicy              *IAMPolicy  `key:"iam_policy" doc:"Adds IAM policy, binding and member resources."`

	References *References `key:"references" doc:"Links for the docs."`
	Docs       *Docs       `key:"docs" doc:"Extra text for the docs."`
	Samples    []*Sample   `key:"samples" doc:"Example configurations, for the docs and verify."`
	Examples   []*Step     `key:"examples" doc:"The older form of samples."`

	APIResourceTypeKind string `key:"api_resource_type_kind" doc:"The API's name for the resource, where it is not name."`
	CAIResourceKind     string `key:"cai_resource_kind" doc:"The kind in the asset type, where it is not the API's name."`
	CAIBaseURL          string `key:"cai_base_url" doc:"The collection's path in asset names."`
	CAIAssetNameFormat  string `key:"cai_asset_name_format" doc:"The asset's name, where it is not the resource's path."`

	TaintOnFailedCreate      Ignored `key:"taint_resource_on_failed_create" doc:"A failed create that leaves an object behind always keeps it in state, tainted."`
	ExcludeDefaultCdiff      Ignored `key:"exclude_default_cdiff" doc:"A provider with no project, region or zone fails only the requests that need one."`
	DeletionPolicyCustomDocs Ignored `key:"deletion_policy_custom_docs" doc:"Serves Magic Modules' docs."`
	Sweeper                  Ignored `key:"sweeper" doc:"Serves Magic Modules' test clean-up."`
	ExcludeSweeper           Ignored `key:"exclude_sweeper" doc:"Serves Magic Modules' test clean-up."`
	AutogenStatus            Ignored `key:"autogen_status" doc:"Marks a scaffolded file."`
	Kind                     Ignored `key:"kind" doc:"The API's kind string."`
	APIVariantPatterns       Ignored `key:"api_variant_patterns" doc:"Serves Magic Modules' coverage data."`
	APIResourceField         Ignored `key:"api_resource_field" doc:"Serves Magic Modules' coverage data."`
	Readonly                 Ignored `key:"readonly" doc:"Has no effect in Magic Modules either."`
	FilenameOverride         Ignored `key:"filename_override" doc:"Files are named after the resource."`
}

// Call is a named update request.
type Call struct {
	Source
	Name            string `key:"name,required" doc:"The name that fields refer to. A call named update configures the main update."`
	URL             string `key:"url" doc:"The path. One that starts with /, : or ? continues self_link, which is the default."`
	Verb            string `key:"verb" enum:"POST,PUT,PATCH,DELETE" doc:"Default: POST, and for the main update that of update_verb."`
	Body            *Value `key:"body" doc:"JSON that every request holds. Its strings may have placeholders."`
	Wrapper         string `key:"wrapper" doc:"The key that the body goes under."`
	Separate        bool   `key:"separate" doc:"Sends one request for each changed field or group."`
	FromCurrent     bool   `key:"from_current" doc:"The body is the object as just read, with the changes laid over it."`
	Fingerprint     string `key:"fingerprint" doc:"The body key for a fingerprint, which is read just before the request."`
	FingerprintFrom string `key:"fingerprint_from" doc:"The fingerprint's path in the response, or in the list item that holds the field. Default: fingerprint."`
	Paused          bool   `key:"paused" doc:"The resource must be stopped for this call. See pause."`
	PreRequest      string `key:"pre_request" hook:"step" doc:"A hook that runs before each request. It may change the request, or drop it by setting it to nil."`
	Sync            bool   `key:"sync" doc:"The call is finished when it returns, and takes no idempotency token."`
	MinVersion      string `key:"min_version" doc:"The most stable version that has the call."`
}

// Pause says how to stop a resource for the calls that need it.
type Pause struct {
	Source
	Condition
	Stop        string `key:"stop,required" doc:"The call that stops the resource. It is skipped unless the condition holds in state."`
	Start       string `key:"start,required" doc:"The call that starts it again, even after a failure."`
	AllowedBy   string `key:"allowed_by" doc:"A Boolean field that must be true. Otherwise the plan warns, and the apply fails before any request."`
	StayStopped *Guard `key:"stay_stopped" doc:"When this holds in the plan, the resource is left stopped and needs no permission."`
}

// Ready describes a resource's own status.
type Ready struct {
	Source
	Status       string   `key:"status,required" doc:"Path of the status in the response."`
	Done         []string `key:"done,required" doc:"Statuses that end the wait."`
	Failed       []string `key:"failed" doc:"Statuses that fail the wait."`
	Errors       []string `key:"errors" doc:"Paths that explain a failure."`
	DeleteFailed []string `key:"delete_failed" doc:"Statuses that fail a delete. With this key, a delete waits until the resource is gone."`
}

// NestedQuery finds a resource inside its parent's response.
type NestedQuery struct {
	Source
	Path          []string `key:"keys" doc:"The path to the list. Leave it out if the response is the list."`
	IsListOfIDs   bool     `key:"is_list_of_ids" doc:"Items are bare values of the identity field."`
	ModifyByPatch bool     `key:"modify_by_patch" doc:"A write reads the list and sends it whole."`
}

// DataSource is Magic Modules' switch for a data source.
type DataSource struct {
	Source
	Generate    bool    `key:"generate" doc:"Adds the data source."`
	ExcludeTest Ignored `key:"exclude_test" doc:"Serves Magic Modules' tests."`
}

// Hooks names the Go functions that run around a resource's requests.
type Hooks struct {
	Source
	Encoder           string   `key:"encoder" hook:"body" doc:"Rewrites create and update bodies."`
	UpdateEncoder     string   `key:"update_encoder" hook:"body" doc:"Rewrites update bodies, in place of encoder."`
	Decoder           string   `key:"decoder" hook:"body" doc:"Rewrites responses. Returning nil means that the resource is gone."`
	PreCreate         string   `key:"pre_create" hook:"step" doc:"Runs before the create request, and may change it."`
	PostCreate        string   `key:"post_create" hook:"step" doc:"Runs after a create has finished."`
	PostCreateFailure string   `key:"post_create_failure" hook:"step" doc:"Runs after a create's wait has failed."`
	PreRead           string   `key:"pre_read" hook:"step" doc:"Runs before a read request, and may change it."`
	PostFetch         string   `key:"post_fetch" hook:"step" doc:"Runs before a response becomes attributes, and may add to it from other requests."`
	PostRead          string   `key:"post_read" hook:"step" doc:"Runs after a read, and may change the attributes."`
	PreUpdate         string   `key:"pre_update" hook:"step" doc:"Runs before the main update request, and may change it."`
	PostUpdate        string   `key:"post_update" hook:"step" doc:"Runs after all update requests."`
	PreDelete         string   `key:"pre_delete" hook:"step" doc:"Runs before the delete request, and may change it."`
	PostDelete        string   `key:"post_delete" hook:"step" doc:"Runs after a delete has finished."`
	PostImport        string   `key:"post_import" hook:"step" doc:"Runs after an import id has been parsed."`
	CustomCreate      string   `key:"custom_create" hook:"step" doc:"Replaces the create."`
	CustomUpdate      string   `key:"custom_update" hook:"step" doc:"Replaces the update."`
	CustomDelete      string   `key:"custom_delete" hook:"step" doc:"Replaces the delete."`
	CustomImport      string   `key:"custom_import" hook:"step" doc:"Replaces the parsing of an import id."`
	ExtraSchemaEntry  string   `key:"extra_schema_entry" doc:"Not supported, and keeps the resource from generating: declare the attributes as virtual_fields."`
	CustomIdentity    []string `key:"custom_identity" doc:"More attributes of the Terraform identity."`

	Constants        Ignored `key:"constants" doc:"Defines functions that other hooks name."`
	TestCheckDestroy Ignored `key:"test_check_destroy" doc:"Serves Magic Modules' tests."`
	TestConstants    Ignored `key:"test_constants" doc:"Serves Magic Modules' tests."`
}
