package container

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestSpellings(t *testing.T) {
	sandbox := func(name, kind string) any { return []any{mapping.Object{name: kind}} }
	for _, tc := range []struct {
		same          mapping.EqualHook
		state, config any
		want          bool
	}{
		{SameSandbox, sandbox("sandbox_type", "gvisor"), sandbox("type", "GVISOR"), true},
		{SameSandbox, sandbox("type", "GVISOR"), sandbox("type", "MICROVM"), false},
		{SameSandbox, sandbox("type", "GVISOR"), []any{}, false},
	} {
		if got := tc.same(nil, tc.state, tc.config); got != tc.want {
			t.Errorf("%v in state and %v in the configuration: same is %v", tc.state, tc.config, got)
		}
	}
}

func TestExpandScopes(t *testing.T) {
	const auth = "https://www.googleapis.com/auth/"
	scopes := []any{"cloud-platform", "storage-ro", auth + "trace", "https://mail.google.com/"}
	got, _ := ExpandScopes(clusterScope(mapping.Object{"scopes": scopes}).For(&mapping.Field{Name: "scopes"}), scopes)
	if diff := cmp.Diff([]any{auth + "cloud-platform", auth + "devstorage.read_only", auth + "trace", "https://mail.google.com/"}, got); diff != "" {
		t.Error(diff)
	}
}
