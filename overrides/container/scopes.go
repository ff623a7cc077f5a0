package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// scopeNames has gcloud's short names that are not simply the end of the scope's URL.
var scopeNames = map[string]string{
	"cloud-source-repos": "source.full_control", "cloud-source-repos-ro": "source.read_only",
	"compute-ro": "compute.readonly", "compute-rw": "compute",
	"logging-write": "logging.write", "trace": "trace.append",
	"monitoring-read": "monitoring.read", "monitoring-write": "monitoring.write",
	"service-control": "servicecontrol", "service-management": "service.management.readonly",
	"sql": "sqlservice", "sql-admin": "sqlservice.admin",
	"storage-full": "devstorage.full_control", "storage-ro": "devstorage.read_only", "storage-rw": "devstorage.read_write",
	"useraccounts-ro": "cloud.useraccounts.readonly", "useraccounts-rw": "cloud.useraccounts", "userinfo-email": "userinfo.email",
}

// ScopeURL gives the URL of an OAuth scope that may be written by its short name.
func ScopeURL(scope string) string {
	if scope == "" || strings.Contains(scope, "/") {
		return scope
	}
	return "https://www.googleapis.com/auth/" + cmp.Or(scopeNames[scope], scope)
}

// ExpandScopes sends OAuth scopes as URLs. It sends all that are declared, even those that GKE may add.
func ExpandScopes(s *mapping.Scope, _ any) (any, error) {
	urls := slices.Clone(mapping.Items(mapping.Known(s.Attrs[s.Field.Name])))
	for i, scope := range urls {
		urls[i] = ScopeURL(mapping.Text(scope))
	}
	return urls, nil
}

// addDefaultScopes gives gcloud's default scopes to nodes of which a request says nothing. The API's
// reference promises no scopes by default, and nodes need some to pull images.
func addDefaultScopes(body mapping.Object, member string) {
	if body[member] != nil {
		return
	}
	var urls []any
	for _, name := range []string{"storage-ro", "logging-write", "monitoring", "service-management", "service-control", "trace"} {
		urls = append(urls, ScopeURL(name))
	}
	// The two flags are the defaults that a written node_config has.
	body[member] = mapping.Object{"oauthScopes": urls, "preemptible": false, "spot": false}
}

// withoutAdded returns the scopes that GKE has, less any that it adds for logging and monitoring and that
// were not asked for.
func withoutAdded(v, askedFor any) []any {
	asked := mapping.Texts(askedFor)
	added := []string{ScopeURL("logging-write"), ScopeURL("monitoring"), ScopeURL("monitoring-write")}
	return slices.DeleteFunc(slices.Clone(mapping.Items(v)), func(item any) bool {
		url := mapping.Text(item)
		return slices.Contains(added, url) && !slices.ContainsFunc(asked, func(scope string) bool { return ScopeURL(scope) == url })
	})
}

// WithoutAddedScopes keeps those scopes out of state. No update can take them away, so they would
// replace the nodes on every run.
func WithoutAddedScopes(s *mapping.Scope, v any) (any, error) {
	if asked := s.Attrs[s.Field.Name]; v != nil && !mapping.IsEmpty(asked) {
		return withoutAdded(v, asked), nil
	}
	return v, nil
}

// KeepAddedScopes does not replace nodes for those scopes either when they came into state by an import.
func KeepAddedScopes(change *lifecycle.Change) error {
	for _, path := range change.Replace {
		address := plan.Address(change.Fields, path)
		if !strings.HasSuffix(address, "node_config.oauth_scopes") || change.Edited(address) {
			continue
		}
		asked := mapping.Dig(change.Config, address)
		var urls []any
		for _, scope := range mapping.Texts(asked) {
			urls = append(urls, ScopeURL(scope))
		}
		if len(urls) > 0 && sameSet(withoutAdded(mapping.Dig(change.Prior, address), asked), urls) {
			change.Keep(address, "GKE adds the scopes that logging and monitoring need")
		}
	}
	return nil
}
