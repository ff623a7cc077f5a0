package target

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestListJoinsEmbeddedFilesUnlessTheRootHasThemAll(t *testing.T) {
	for marker, want := range map[string][]string{
		"notes.txt":    {"backoff.go", "client.go", "error.go", "own.go", "redact.go"},
		"templates.go": {"client.go", "own.go"},
	} {
		root := t.TempDir()
		if err := os.CopyFS(filepath.Join(root, "templates"), fstest.MapFS{marker: {}, "runtime/rest/own.go": {}, "runtime/rest/client.go": {}}); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, NewTemplates(root).List("runtime/rest")); diff != "" {
			t.Errorf("with %s:\n%s", marker, diff)
		}
	}
}
