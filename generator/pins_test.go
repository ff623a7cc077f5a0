package generator_test

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/scaffold"
)

var update = flag.Bool("update", false, "rewrite the pinned go.mod and go.sum files")

// Each set of pins must be what go mod tidy gives a downstream that starts from this module's own
// versions, so that the runtime is tested with the dependencies that it ships with.
func TestPinsAreTidy(t *testing.T) {
	starter := t.TempDir()
	_, err := scaffold.Init(starter, "acme")
	rig.Must(t, err)
	seen := map[string]bool{}
	for _, root := range []string{rig.Repo(), starter} {
		project, _, err := api.Load(api.Options{Root: root})
		rig.Must(t, err)
		for _, d := range project.Downstreams {
			pins := map[string]string{"provider": d.Auth, "conversion": "conversion"}[d.Target]
			if pins == "" || seen[pins] {
				continue
			}
			seen[pins] = true
			t.Run(pins, func(t *testing.T) { checkPins(t, rig.Generate(t, root, d.Name), d.GoModule, pins) })
		}
	}
}

func checkPins(t *testing.T, dir, module, pins string) {
	read := func(path ...string) []byte {
		data, err := os.ReadFile(filepath.Join(path...))
		rig.Must(t, err)
		return data
	}
	own := bytes.Replace(read(rig.Repo(), "go.mod"), []byte("github.com/tfloom/tfloom"), []byte(module), 1)
	if *update {
		rig.Must(t, os.WriteFile(filepath.Join(dir, "go.mod"), own, 0o666))
		rig.Must(t, os.WriteFile(filepath.Join(dir, "go.sum"), read(rig.Repo(), "go.sum"), 0o666))
	}
	tidy := exec.Command("go", "mod", "tidy")
	tidy.Dir = dir
	if out, err := tidy.CombinedOutput(); err != nil {
		t.Fatalf("go mod tidy: %v\n%s", err, out)
	}
	for _, ext := range []string{"mod", "sum"} {
		path := filepath.Join(rig.Repo(), "templates", "pins", pins+"."+ext+".tmpl")
		got := bytes.Replace(read(dir, "go."+ext), []byte("module "+module), []byte("module {{.GoModule}}"), 1)
		if *update {
			rig.Must(t, os.WriteFile(path, got, 0o666))
		}
		if diff := cmp.Diff(string(read(path)), string(got)); diff != "" {
			t.Errorf("%s is not tidy; run this test with -update:\n%s", path, diff)
		}
	}
}
