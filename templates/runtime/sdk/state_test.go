package sdk

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Users' state holds these keys, so renaming a Go field must not change them.
func TestStoredPrivateStateOpensWhole(t *testing.T) {
	const stored = `{"memo":{"imported":true,"created":true,"applied":true,"written":["a"],"writing":["b"],"hidden":{"c":"d"},` +
		`"live":{"e":"f"},"drifted":{"g":"h"},"operation":{"name":"i"},"failed":true,"renaming":{"j":"k"},"unreturned":["l"]}}`
	want := mapping.PrivateState{
		Imported: true, Created: true, Applied: true, Failed: true,
		Written: []string{"a"}, Writing: []string{"b"}, Unreturned: []string{"l"},
		Hidden: mapping.Object{"c": "d"}, Live: mapping.Object{"e": "f"}, Drifted: mapping.Object{"g": "h"},
		Operation: mapping.Object{"name": "i"}, Renaming: mapping.Object{"j": "k"},
	}
	if diff := cmp.Diff(want, readPrivate([]byte(stored)).Object); diff != "" {
		t.Error(diff)
	}
}
