// Package module_test runs the generated modules under real Terraform, with the generated providers
// and the fake APIs.
package module_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// install puts a root's module in a workspace, as ./generated.
func install(t *testing.T, tf *rig.Terraform, root, downstream string) {
	t.Helper()
	dir := filepath.Join(tf.Dir, "generated")
	rig.Must(t, os.RemoveAll(dir))
	rig.Must(t, os.CopyFS(dir, os.DirFS(rig.Generate(t, root, downstream))))
}

// call writes a configuration and installs the modules that it calls.
func call(tf *rig.Terraform, hcl string) *rig.Terraform {
	tf.Config(hcl).Run("get")
	return tf
}

// wantJSON compares a value with JSON text.
func wantJSON(t *testing.T, want string, got any) {
	t.Helper()
	data, err := json.Marshal(got)
	rig.Must(t, err)
	var a, b any
	rig.Must(t, json.Unmarshal([]byte(want), &a))
	rig.Must(t, json.Unmarshal(data, &b))
	if diff := cmp.Diff(a, b); diff != "" {
		t.Errorf("the value differs:\n%s", diff)
	}
}

func TestModulesAreFormatted(t *testing.T) {
	t.Parallel()
	for _, downstream := range []string{eksModule, gkeModule} {
		rig.NewTerraform(t, nil).Run("fmt", "-check", "-recursive", rig.Generate(t, rig.Repo(), downstream))
	}
}
