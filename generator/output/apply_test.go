package output

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// contents gives each file's text, and "/" for each folder.
func contents(t *testing.T, dir string) map[string]string {
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if all[name] = "/"; err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			all[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func randomFiles(random *rand.Rand) []File {
	files := []File{{Path: "always"}}
	for _, dir := range []string{".", "a", "a/b", "a/b/c", "a/d", "e/f/g"} {
		for _, name := range []string{"x", "y"} {
			if random.IntN(3) == 0 {
				files = append(files, File{Path: path.Join(dir, name), Data: []byte{byte('0' + random.IntN(2))}})
			}
		}
	}
	return files
}

func planAll(t *testing.T, root string, downstreams [][]File) (plans []*Plan) {
	for i, files := range downstreams {
		plan, err := NewPlan(filepath.Join(root, "new/out", string(rune('p'+i))), files, nil)
		if err != nil {
			t.Fatal(err)
		}
		plans = append(plans, plan)
	}
	return plans
}

func TestApplyDoesAllOrNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		root := t.TempDir()
		for range 4 {
			downstreams := [][]File{randomFiles(random), randomFiles(random)}

			// A folder that has come since the plan stops the last move, when all others are made.
			blocked := t.TempDir()
			if err := os.MkdirAll(filepath.Join(blocked, "file/inside"), 0o777); err != nil {
				t.Fatal(err)
			}
			before := contents(t, root)
			last := &Plan{Dir: blocked, Changes: []Change{{Path: "file", Action: Create}}}
			if Apply(append(planAll(t, root, downstreams), last), false) == nil {
				t.Fatal("a file replaced a folder")
			}
			if diff := cmp.Diff(before, contents(t, root)); diff != "" {
				t.Fatalf("a failure left changes:\n%s", diff)
			}

			fresh := t.TempDir()
			for _, dir := range []string{root, fresh} {
				if err := Apply(planAll(t, dir, downstreams), false); err != nil {
					t.Fatal(err)
				}
			}
			got := contents(t, root)
			if diff := cmp.Diff(contents(t, fresh), got); diff != "" {
				t.Fatalf("an update differs from a first run:\n%s", diff)
			}
			for _, f := range downstreams[1] {
				if text, ok := got["new/out/q/"+f.Path]; !ok || text != string(f.Data) {
					t.Fatalf("%s holds %q, want %q", f.Path, text, f.Data)
				}
			}
		}
	}
}
