package container

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestSpellings(t *testing.T) {
	const version = "1.33.2-gke.100"
	sandbox := func(name, kind string) any { return []any{mapping.Object{name: kind}} }
	for _, tc := range []struct {
		same          mapping.EqualHook
		state, config any
		want          bool
	}{
		{SameVersion, version, "1.33", true},
		{SameVersion, version, "1.33.2", true},
		{SameVersion, version, "1.3", false},
		{SameVersion, version, "1.33.2-gke.10", false},
		{SameVersion, version, "latest", false},
		{SameRangeOrSize, "10.8.0.0/14", "/14", true},
		{SameRangeOrSize, "10.8.0.0/14", "/4", false},
		{SameRangeOrSize, "110.8.0.0/14", "10.8.0.0/14", false},
		{SameSandbox, sandbox("sandbox_type", "gvisor"), sandbox("type", "GVISOR"), true},
		{SameSandbox, sandbox("type", "GVISOR"), sandbox("type", "MICROVM"), false},
		{SameSandbox, sandbox("type", "GVISOR"), []any{}, false},
	} {
		if got := tc.same(nil, tc.state, tc.config); got != tc.want {
			t.Errorf("%v in state and %v in the configuration: same is %v", tc.state, tc.config, got)
		}
	}
}

func TestKeepVersionAlias(t *testing.T) {
	for asked, want := range map[string]string{"latest": "latest", "-": "-", "1.33": "1.34.1", "": "1.34.1"} {
		s := &mapping.Scope{Attrs: mapping.Object{"version": asked}, Field: &mapping.Field{Name: "version"}}
		if got, _ := KeepVersionAlias(s, "1.34.1"); got != want {
			t.Errorf("with %q in state, got %v, want %s", asked, got, want)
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
