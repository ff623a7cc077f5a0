package container

import (
	"regexp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// EncodePool gives the default scopes to a new pool that has no node_config.
func EncodePool(_ *mapping.Scope, body mapping.Object) (mapping.Object, error) {
	addDefaultScopes(body, "config")
	return body, nil
}

// ThreadsUnlessZero leaves out a count of 0, since only an unset one stands for the most that the CPU has.
func ThreadsUnlessZero(_ *mapping.Scope, v any) (any, error) {
	if mapping.IsEmpty(v) {
		return nil, nil
	}
	return mapping.Text(v), nil
}

// choosesSSDs matches the machine types from before the third generation that take any number of local
// SSDs, and the default. Each later type has a number of its own.
var choosesSSDs = regexp.MustCompile(`^$|^(custom|e2|n1|n2|n2d|c2|c2d|m1|m3|g2|a2-highgpu|a2-megagpu)-`)

// BundledSSDs accepts the count that GKE gives for 0 on a machine type that comes with local SSDs.
func BundledSSDs(s *mapping.Scope, _, config any) bool {
	return mapping.IsEmpty(config) && !choosesSSDs.MatchString(mapping.Text(s.Get("machine_type")))
}

var lasting = regexp.MustCompile(`(?i)constraints/|has not been used in project|API is (disabled|not enabled)|billing`)

// LastingRefusal picks what waiting cannot cure: an organisation's policy, a disabled API or no billing.
func LastingRefusal(e *rest.Error) bool {
	return e.Has("failedPrecondition") && (e.Has("SERVICE_DISABLED") || lasting.MatchString(e.Message))
}
