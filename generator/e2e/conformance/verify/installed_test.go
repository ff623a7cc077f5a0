//go:build conformance

package verify_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// An installed binary verifies a root outside any checkout, and serves that root's acceptance tests.
func TestInstalledBinary(t *testing.T) {
	root, binary := t.TempDir(), filepath.Join(t.TempDir(), "tfloom")
	rig.Must(t, os.CopyFS(root, os.DirFS(filepath.Join(rig.Repo(), "generator/e2e/verify/testdata/shop"))))
	run := func(dir string, status int, want string, env []string, args ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir, cmd.Env = dir, append(append(os.Environ(), "TF_ACC=", "TFLOOM_ROOT="), env...)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status || !strings.Contains(string(out), want) {
			t.Fatalf("%v should exit %d and print %q, but exits %d:\n%s", args, status, want, cmd.ProcessState.ExitCode(), out)
		}
	}
	run(rig.Repo(), 0, "", nil, "go", "build", "-o", binary, "./cmd/tfloom")
	const lostChange = "title: change: Updating acme_shop_wrong_mask: the API accepted the update, but has left title as it was"
	run(root, 2, "WrongMask.yaml:8:5: error: acme_shop_wrong_mask."+lostChange, nil, binary, "verify", "--resource", "WrongMask")
	run(root, 0, "", nil, binary, "generate", "--output", "build")

	downstream, test := filepath.Join(root, "build", "terraform-provider-acme"), []string{"go", "test", "-count=1", "-v", "./internal/acceptance"}
	run(downstream, 0, "--- PASS: TestAccAcmeShopWidget/widget_basic", []string{"TFLOOM=" + binary}, test...)
	run(downstream, 1, "is not installed", []string{"TFLOOM=" + binary + "-missing"}, test...)
	// A server that the definition does not expect makes the same test fail.
	rig.Replace(t, root, "products/shop/fake/quirks.yaml", "add_items: [new]", "add_items: [unexpected]")
	run(downstream, 1, "plan: exit status 2", []string{"TFLOOM=" + binary}, test...)
}
