package api

import (
	"cmp"
	"slices"
	"strings"
)

var deletionPolicies = []string{"DELETE", "PREVENT", "ABANDON"}

func (v validator) resource(r *Resource) {
	if len(r.keys) == 0 {
		return // decoding has said why
	}
	subject := cmp.Or(r.Name, "the resource")
	v.name(&r.Source, "name", r.Name, identifier)
	v.name(&r.Source, "legacy_name", r.LegacyName, typeName)
	v.version(&r.Source, "min_version", r.MinVersion)
	v.timeouts(r.Timeouts)
	v.async(r.Async)
	v.retries(r.Retry)
	v.headers(&r.Source, r.Headers)
	v.paging(r.Paging)
	v.paths(r)
	v.calls(r)
	for key, n := range map[string]int{
		"schema_version": r.SchemaVersion, "state_upgrade_base_schema_version": r.StateUpgradeBaseVersion, "identity_schema_version": r.IdentitySchemaVersion,
	} {
		v.notNegative(&r.Source, key, n)
	}
	if r.IAMPolicy != nil {
		v.version(&r.IAMPolicy.Source, "min_version", r.IAMPolicy.MinVersion)
		v.template(&r.IAMPolicy.Source, "base_url", r.IAMPolicy.BaseURL)
		v.name(&r.IAMPolicy.Source, "parent_resource_attribute", r.IAMPolicy.ParentResourceAttribute, typeName)
	}
	if near := Suggest(r.DeletionPolicyDefault, deletionPolicies); near != "" && !slices.Contains(append(deletionPolicies, "DEFAULT"), r.DeletionPolicyDefault) {
		v.Errorf(r.At("deletion_policy_default"), "deletion_policy_default is %q, which would delete%s", r.DeletionPolicyDefault, near)
	}
	if r.ListReads && (r.NestedQuery != nil || r.ResponseWrapper != "" || r.ReadVerb == "POST") {
		v.Errorf(r.At("list_reads"), "list_reads is for a resource that a plain GET returns: no nested_query, response_wrapper or read_verb")
	}
	if r.NestedQuery != nil && r.NestedQuery.Has("keys") && len(r.NestedQuery.Path) == 0 {
		v.Errorf(r.NestedQuery.At("keys"), "keys needs at least one entry; leave it out if the response is the list")
	}
	if r.IdempotencyToken == "?" || r.IdempotencyToken == "." {
		v.Errorf(r.At("idempotency_token"), "idempotency_token must name a body key, or a query parameter as ?name")
	}
	if !r.Exclude && !r.ExcludeResource && len(r.Properties)+len(r.Parameters) == 0 {
		v.Errorf(r.At("properties"), "%s has no properties", subject)
	}
	start := len(*v.Diagnostics)
	v.fields(slices.Concat(r.Parameters, r.Properties, r.VirtualFields), nil)
	if r.Exclude || r.ExcludeResource {
		// Nothing is generated from these fields, so a slip in them does no harm.
		for i := start; i < len(*v.Diagnostics); i++ {
			(*v.Diagnostics)[i].Severity = Warning
		}
	}
}

// Templates returns the resource's own keys that take placeholders, with their values.
func (r *Resource) Templates() map[string][]string {
	return map[string][]string{
		"base_url": {r.BaseURL}, "self_link": {r.SelfLink}, "create_url": {r.CreateURL}, "update_url": {r.UpdateURL},
		"delete_url": {r.DeleteURL}, "read_query_params": {r.ReadQueryParams}, "id_format": {r.IDFormat},
		"import_format": r.ImportFormat, "mutex": {r.Mutex}, "shared_mutex": {r.SharedMutex},
	}
}

func (v validator) paths(r *Resource) {
	for key, templates := range r.Templates() {
		for _, template := range templates {
			v.template(&r.Source, key, template)
			isPath := strings.HasSuffix(key, "_url") || key == "self_link"
			switch {
			case !isPath:
			case strings.Contains(template, "://"):
				v.Errorf(r.At(key), "%s is appended to the product's base_url, so it cannot be a whole address", key)
			case strings.ContainsAny(template, " \t\n"):
				v.Errorf(r.At(key), "%s holds white space: %q", key, template)
			}
		}
	}
	if posts := r.CreateVerb == "" || r.CreateVerb == "POST"; r.BaseURL == "" && r.CreateURL == "" && (posts || r.SelfLink == "") &&
		!r.Exclude && !r.ExcludeResource && !r.ExcludeRead && !r.Has("id_format") {
		v.Errorf(r.Pos, "%s lacks the key base_url", cmp.Or(r.Name, "the resource"))
	}
	if r.ReadQueryParams != "" && !strings.ContainsAny(r.ReadQueryParams[:1], "?&/:") {
		v.Errorf(r.At("read_query_params"), "read_query_params is appended to the path as it is, so it must start with ?")
	}
}

func (v validator) calls(r *Resource) {
	seen := map[string]Pos{}
	for _, call := range r.UpdateCalls {
		v.name(&call.Source, "name", call.Name, identifier)
		v.unique(seen, call.Name, call.At("name"), "the call")
		v.version(&call.Source, "min_version", call.MinVersion)
		v.template(&call.Source, "url", call.URL)
		if call.Name == MainCall {
			v.mainCall(r, call)
		}
		if call.FingerprintFrom != "" && call.Fingerprint == "" {
			v.Errorf(call.At("fingerprint_from"), "fingerprint_from needs fingerprint, the key to send it under")
		}
	}
	if r.Pause != nil {
		v.condition(&r.Pause.Source, r.Pause.Condition)
		if guard := r.Pause.StayStopped; guard != nil {
			v.condition(&guard.Source, guard.Condition)
		}
	}
}

func (v validator) condition(src *Source, c Condition) {
	for key, patterns := range map[string]map[string]string{"when": c.When, "unless": c.Unless} {
		for path, pattern := range patterns {
			v.regex(src.At(key), key+"."+path, pattern)
		}
	}
}
