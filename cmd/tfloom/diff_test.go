package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
	"github.com/tfloom/tfloom/generator/report"
)

// diffOutput returns what diff prints on standard output and standard error.
func diffOutput(t *testing.T, status int, root string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if got := run(t.Context(), append([]string{"diff", "--root", root}, args...), &out, &errs); got != status {
		t.Fatalf("diff %v exits %d, want %d:\n%s", args, got, status, &errs)
	}
	return out.String(), errs.String()
}

func TestDiffAgreesWithGitAndGenerate(t *testing.T) {
	t.Parallel()
	root, out := depot(t), t.TempDir()
	addYard(t, root)
	gittest.Commit(t, root, nil)
	tfloom(t, 0, generating(root, out))
	gittest.Commit(t, out, nil)

	rig.Replace(t, root, shelf, "\nproperties:\n", "\nproperties:\n  - {name: extra, type: String, description: More., min_version: beta}\n")
	write(t, root, "products/depot/Rack.yaml", strings.ReplaceAll(read(t, root, shelf), "name: Shelf", "name: Rack"))
	status := gittest.Git(t, root, "status", "--porcelain")
	patch, _ := diffOutput(t, 0, root, "--base", "HEAD", "--format", "patch")
	against, _ := diffOutput(t, 0, root, "--base", "HEAD", "--format", "patch", "--against", out)
	text, _ := diffOutput(t, 0, root, "--base", "HEAD", "--format", "json")
	if diff := cmp.Diff(patch+status, against+gittest.Git(t, root, "status", "--porcelain")); diff != "" {
		t.Errorf("the checkouts give another patch, or the working tree changed:\n%s", diff)
	}

	gittest.Git(t, out, "apply", "--index", filepath.Join(rig.Root(t, map[string]string{"p": patch}), "p"))
	tfloom(t, 0, generating(root, out, "--check"))
	var result report.Report
	rig.Must(t, json.Unmarshal([]byte(text), &result))
	for _, d := range result.Downstreams {
		if want := strings.TrimSpace(gittest.Git(t, out, "diff", "--cached", "--shortstat", "--", d.Name)); d.String() != want {
			t.Errorf("%s: %s, and git says %s", d.Name, d.Stat, want)
		}
	}
	if len(result.Downstreams) < 2 {
		t.Errorf("the report has %d downstreams", len(result.Downstreams))
	}

	write(t, out, shelfGo, "edited")
	tfloom(t, 0, []string{"diff", "--root", root, "--base", root, "--against", out, "--downstream", ga}, "in the checkout was edited by hand", "\n-edited\n")
}

func TestDiffFailsOnABreakingChange(t *testing.T) {
	t.Parallel()
	base, root := depot(t), depot(t)
	write(t, root, "overrides/depot/Shelf.yaml", "properties:\n  - name: extra\n    type: String\n    description: More.\n    required: true\n")
	text, errs := diffOutput(t, 2, root, "--base", base, "--format", "json")
	const message = "`extra` of `google_depot_shelf` is new and required"
	if want := filepath.Join(root, "overrides/depot/Shelf.yaml") + ":5:5: error: " + message + " [new-required-field]\n"; errs != want {
		t.Errorf("got %q, want %q", errs, want)
	}
	var got struct{ Findings []map[string]any }
	rig.Must(t, json.Unmarshal([]byte(text), &got))
	for key, want := range map[string]any{
		"rule": "new-required-field", "severity": "breaking", "resource": "google_depot_shelf", "field": "extra",
		"message": message, "file": "overrides/depot/Shelf.yaml", "line": 5.0,
	} {
		if got.Findings[0][key] != want {
			t.Errorf("%s is %v, want %v", key, got.Findings[0][key], want)
		}
	}
	write(t, root, report.AcknowledgementFile, "- {rule: new-required-field, resource: google_depot_shelf, field: extra, reason: The API needs it.}")
	tfloom(t, 0, []string{"diff", "--root", root, "--base", base}, "### Acknowledged", "The API needs it.")
}

func TestDiffErrors(t *testing.T) {
	t.Parallel()
	base, root := depot(t), depot(t)
	for want, args := range map[string][]string{
		"--base must name":           {},
		"--format is markdown":       {"--base", base, "--format", "html"},
		"is not a folder":            {"--base", base, "--against", filepath.Join(base, "nowhere")},
		"there is no such folder":    {"--base", "nowhere"},
		`did you mean "` + ga + `"?`: {"--base", base, "--downstream", "terraform-provider-gogle"},
	} {
		tfloom(t, 1, append([]string{"diff", "--root", root}, args...), want)
	}
	write(t, root, shelf, "name: [")
	tfloom(t, 1, []string{"diff", "--root", root, "--base", base}, "Shelf.yaml:1:")
}
