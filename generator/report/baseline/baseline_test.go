package baseline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
)

func content(path ...string) string {
	data, _ := os.ReadFile(filepath.Join(path...))
	return string(data)
}

func TestRefUnderASubfolder(t *testing.T) {
	repo, outside := t.TempDir(), t.TempDir()
	gittest.Write(t, repo, gittest.Files{"mm v1/products/é/A.yaml": "old", "common/B.yaml": "linked"})
	if err := os.Symlink("../../common", filepath.Join(repo, "mm v1/products/link")); err != nil {
		t.Fatal(err)
	}
	gittest.Commit(t, repo, gittest.Files{
		".gitattributes": "*.yaml export-ignore\n", "private/p/A.yaml": "old patch", "mm v1/samples/a.tf": "sample", "mm v1/main.go": "go",
	})
	gittest.Write(t, repo, gittest.Files{"mm v1/products/é/A.yaml": "staged", "private/p/A.yaml": "new patch", "fresh/p/A.yaml": "new"})
	gittest.Git(t, repo, "add", "mm v1")
	index := content(repo, ".git/index")

	layers := []string{filepath.Join(repo, "private"), filepath.Join(repo, "fresh"), outside}
	base, err := Open(t.Context(), api.Options{Root: filepath.Join(repo, "mm v1"), Overrides: layers}, "main")
	if err != nil {
		t.Fatal(err)
	}
	got := []string{
		content(base.Root, "products/é/A.yaml"), content(base.Root, "products/link/B.yaml"), content(base.Root, "samples/a.tf"),
		content(base.Root, "main.go"), content(base.Overrides[0], "p/A.yaml"), base.Overrides[1],
		content(repo, "mm v1/products/é/A.yaml"), content(repo, ".git/index"),
	}
	if diff := cmp.Diff([]string{"old", "linked", "sample", "", "old patch", outside, "staged", index}, got); diff != "" {
		t.Error(diff)
	}
	if base.Close(); isDir(base.Root) {
		t.Error("Close left the files")
	}
}

func TestFolder(t *testing.T) {
	dir := gittest.Write(t, t.TempDir(), gittest.Files{"products/p/A.yaml": "a"})
	base, err := Open(t.Context(), api.Options{Root: t.TempDir()}, dir)
	if err != nil {
		t.Fatal(err)
	}
	if base.Close(); base.Root != dir || content(dir, "products/p/A.yaml") != "a" {
		t.Errorf("the root is %s, and Close must leave it alone", base.Root)
	}
}

func TestErrors(t *testing.T) {
	repo := gittest.Commit(t, t.TempDir(), gittest.Files{"README.md": "a"})
	for _, c := range []struct{ root, base, want string }{
		{repo, "", "--base must name"},
		{repo, "nowhere", "has no such ref"},
		{repo, "--all", "cannot start with a dash"},
		{repo, "HEAD", "that commit has no products/"},
		{repo, repo, "the folder holds no products/"},
		{t.TempDir(), "HEAD", "git cannot read"},
	} {
		if _, err := Open(t.Context(), api.Options{Root: c.root}, c.base); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("--base %q: got %v, want %q", c.base, err, c.want)
		}
	}
}
