package rig

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Read returns the file at the joined path.
func Read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	Must(t, err)
	return string(data)
}

// Equal checks a value. An empty list or map equals nil.
func Equal(t testing.TB, what string, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Has checks an object's values by dotted path, as text. An absent one is "".
func Has(t testing.TB, what string, object map[string]any, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for path := range want {
		got[path] = mapping.Text(mapping.Dig(object, path))
	}
	Equal(t, what, want, got)
}
