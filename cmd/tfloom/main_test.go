package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

const shelf = "products/depot/Shelf.yaml"

// depot returns a copy of a small valid root.
func depot(t testing.TB) string {
	root := t.TempDir()
	rig.Must(t, os.CopyFS(root, os.DirFS("testdata/depot")))
	return root
}

func write(t testing.TB, root, name, content string) {
	rig.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
	rig.Must(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o666))
}

func read(t testing.TB, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	rig.Must(t, err)
	return string(data)
}

// tfloom runs a command, checks its status and that it prints each text, and returns all it printed.
func tfloom(t testing.TB, status int, args []string, wants ...string) string {
	t.Helper()
	var out strings.Builder
	if got := run(t.Context(), args, &out, &out); got != status {
		t.Fatalf("%v exits %d, want %d:\n%s", args, got, status, &out)
	}
	for _, want := range wants {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%v should print %q, but prints:\n%s", args, want, &out)
		}
	}
	return out.String()
}
