package gitdiff

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
)

func randomFiles(random *rand.Rand, like Files) Files {
	lines := []string{"}\n", "\n", "a\n", "b\r\n", "diff --git a/x b/x\n", "--- a/x\n", "é\n", "no end"}
	files := Files{}
	for _, name := range []string{"a.go", "docs/b c.md", "é\"q\".md", "d", "e"} {
		var data []byte
		switch random.IntN(6) {
		case 0:
			continue
		case 1:
			data = like[name]
		case 2: // may be a rename
			data = append([]byte("moved\n"), like["a.go"]...)
		case 3:
			data = []byte{0, byte(random.IntN(2))}
		default:
			for range random.IntN(400) {
				data = append(data, lines[random.IntN(len(lines))]...)
			}
		}
		files[name] = data
	}
	return files
}

func put(t *testing.T, repo string, files Files) {
	if err := os.RemoveAll(filepath.Join(repo, "down")); err != nil {
		t.Fatal(err)
	}
	for name, data := range files {
		gittest.Write(t, repo, gittest.Files{"down/" + name: string(data)})
	}
}

func TestCountsAreGitsAndThePatchApplies(t *testing.T) {
	t.Setenv("GIT_DIFF_OPTS", "--unified=0") // the user's settings must not matter
	random, repo := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	before, renames := Files{}, 0
	gittest.Commit(t, repo, nil)
	for range 25 {
		after := randomFiles(random, before)
		files, err := Compare(t.Context(), "down", before, after)
		if err != nil {
			t.Fatal(err)
		}
		patch := ""
		for _, f := range files {
			patch += f.Patch
		}
		renames += strings.Count(patch, "\nrename from ")
		gittest.Git(t, repo, "apply", "--index", filepath.Join(gittest.Write(t, t.TempDir(), gittest.Files{"p": patch}), "p"))
		put(t, repo, after)
		if left := gittest.Git(t, repo, "diff", "--stat") + gittest.Git(t, repo, "ls-files", "--others"); left != "" {
			t.Fatalf("the patch leaves differences:\n%s", left)
		}
		if got, want := Sum(files).String(), strings.TrimSpace(gittest.Git(t, repo, "diff", "--cached", "--shortstat")); got != want {
			t.Fatalf("got %q, and git says %q", got, want)
		}
		gittest.Commit(t, repo, nil)
		before = after
	}
	if renames == 0 {
		t.Error("no round had a rename")
	}
}
