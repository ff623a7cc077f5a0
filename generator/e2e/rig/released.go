package rig

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// Release is the commit whose definitions, hooks and stored formats must keep working.
const Release = "3d292bc"

// Released builds the tfloom command of the release from the repository's history, and returns its path.
func Released(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	Command(t, Repo(), "git", "archive", "--output", filepath.Join(dir, "source.tar"), Release)
	Command(t, dir, "tar", "-xf", "source.tar")
	binary := filepath.Join(dir, "tfloom")
	Must(t, terraform.Compile(t.Context(), dir, "./cmd/tfloom", binary))
	return binary
}

// Command runs a program that must succeed.
func Command(t testing.TB, dir, name string, args ...string) {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
}
