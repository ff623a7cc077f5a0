package pubsub

import (
	"context"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// SubscriptionUpdate makes an UpdateSubscriptionRequest.
//
//tfloom:hook templates/terraform/update_encoder/pubsub_subscription.tmpl
func SubscriptionUpdate(_ *mapping.Scope, body mapping.Object) (mapping.Object, error) {
	return mapping.Object{"subscription": body}, nil
}

// TopicPath sends a topic's bare name as a path in the subscription's project.
//
//tfloom:hook templates/terraform/custom_expand/computed_subscription_topic.tmpl
func TopicPath(s *mapping.Scope, v any) (any, error) {
	return s.LinkPath("projects/{{project}}/topics", mapping.Text(v)), nil
}

// NoWrapper reads the block even when it is empty, which is how the API says write_metadata = false.
//
//tfloom:hook templates/terraform/custom_flatten/pubsub_no_wrapper_write_metadata_flatten.go.tmpl
func NoWrapper(_ *mapping.Scope, v any) (any, error) {
	if v == nil {
		return nil, nil
	}
	return []any{mapping.Object{"write_metadata": mapping.Dig(v, "writeMetadata") == true}}, nil
}

// SameTTL compares two expiry times as durations.
//
//tfloom:hook comparePubsubSubscriptionExpirationPolicy
func SameTTL(s *mapping.Scope, state, config any) bool { return builtin.SameDuration(s, state, config) }

// VersionNotReturned accepts a push attribute that the API takes and does not give back.
//
//tfloom:hook IgnoreMissingKeyInMap("x-goog-version")
func VersionNotReturned(s *mapping.Scope, state, _ any) bool {
	return s.Extra["key"] == "x-goog-version" && state == nil
}

// AlwaysMaskBigQuery names a BigQuery configuration in every update's mask, changed or not, which
// the API needs in order to update its service account.
//
//tfloom:hook templates/terraform/pre_update/pubsub_subscription.go.tmpl
func AlwaysMaskBigQuery(_ context.Context, run *lifecycle.Run) error {
	if !mapping.IsEmpty(run.Attrs["bigquery_config"]) {
		run.Request.AddMask("bigqueryConfig")
	}
	return nil
}
