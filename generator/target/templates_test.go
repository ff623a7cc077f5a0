package target

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestListJoinsEmbeddedFilesUnlessTheRootHasThemAll(t *testing.T) {
	for marker, joins := range map[string]bool{"notes.txt": true, "templates.go": false} {
		root := t.TempDir()
		if err := os.CopyFS(filepath.Join(root, "templates"), fstest.MapFS{marker: {}, "runtime/rest/own.go": {}, "runtime/rest/client.go": {}}); err != nil {
			t.Fatal(err)
		}
		want := []string{"client.go", "own.go"}
		if joins {
			want = append(NewTemplates(t.TempDir()).List("runtime/rest"), "own.go")
			slices.Sort(want)
		}
		got := NewTemplates(root).List("runtime/rest")
		if diff := cmp.Diff(want, got); diff != "" || slices.Contains(got, "backoff.go") != joins {
			t.Errorf("with %s, the files are %v:\n%s", marker, got, diff)
		}
	}
}
