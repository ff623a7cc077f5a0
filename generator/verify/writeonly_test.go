package verify

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// safe returns a run, and a suite that has the twin pin_wo.
func safe(t *testing.T) (*run, *suite) {
	opts := generator.Options{Options: api.Options{Root: "../e2e/verify/testdata/depot"}, Resource: "Safe"}
	root := &Root{Session: rig.Open(t, opts), Options: opts}
	r := &run{session: root, downstream: root.Downstreams[0]}
	suites, err := r.suites(root)
	rig.Must(t, err)
	return r, suites[0]
}

func TestASecretIsFoundWhereverItIsKept(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ attribute, private, planEntry, want string }{
		{planEntry: "tfconfig/m-/main.tf"},
		{attribute: "SECRET", want: "the write-only value is in the state"},
		{private: `{"operation": "set to SECRET"}`, want: "the write-only value is in the private state"},
		{planEntry: "tfplan", want: "the write-only value is in the saved plan"},
		{planEntry: "tfstate", want: "the write-only value is in the saved plan"},
	} {
		r, s := safe(t)
		tc := s.writeOnlyCase(model.Named(s.Resource.Fields, "pin_wo"))
		tc.current = tc.steps[0]
		secret := fmt.Sprint(tc.current.config["pin_wo"])
		fill := strings.NewReplacer("SECRET", secret).Replace

		instance := map[string]any{"attributes": map[string]any{"id": fill(c.attribute)}, "private": []byte(fill(c.private))}
		state, err := json.Marshal(map[string]any{"instances": []any{instance}})
		rig.Must(t, err)
		tc.state = []json.RawMessage{state}
		b := &batch{run: r, tf: &terraform.Workspace{Dir: t.TempDir()}}
		b.checkStateForLeaks([]*testCase{tc})
		if c.planEntry != "" {
			writeZip(t, filepath.Join(b.tf.Dir, terraform.PlanFile), c.planEntry, secret)
			rig.Must(t, b.checkPlanForLeaks([]*testCase{tc}))
		}
		got := ""
		for _, f := range s.Failures {
			got += f.Message
		}
		rig.Equal(t, fmt.Sprintf("the failure for %+v", c), c.want, got)
	}
}

func writeZip(t *testing.T, path, name, content string) {
	file, err := os.Create(path)
	rig.Must(t, err)
	archive := zip.NewWriter(file)
	entry, err := archive.Create(name)
	rig.Must(t, err)
	_, err = entry.Write([]byte(content))
	rig.Must(t, err)
	rig.Must(t, archive.Close())
	rig.Must(t, file.Close())
}

func TestAnOldTerraformIsNamed(t *testing.T) {
	r, s := safe(t)
	name, script := "terraform", "#!/bin/sh\necho '{\"terraform_version\": \"1.10.5\"}'\n"
	if runtime.GOOS == "windows" {
		name, script = "terraform.bat", `@echo {"terraform_version": "1.10.5"}`
	}
	r.binary = filepath.Join(t.TempDir(), name)
	rig.Must(t, os.WriteFile(r.binary, []byte(script), 0o700))
	cases, err := r.writeOnlyCases(t.Context(), s)
	rig.Must(t, err)
	rig.Equal(t, "the count of test cases", 0, len(cases))
	rig.Equal(t, "notes", []string{
		"pin_wo is not tried: write-only attributes need Terraform or OpenTofu 1.11 or later, and this is 1.10.5",
	}, s.Notes)
}
