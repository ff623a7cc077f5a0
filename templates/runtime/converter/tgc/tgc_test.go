package tgc_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/converter/tgc"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const plan = `{"format_version": "1.2", "resource_changes": [
  {"address": "google_shelf.a", "type": "google_shelf", "change": {"actions": ["create"], "after": {"name": "a"}}},
  {"address": "google_other.b", "type": "google_other", "change": {"actions": ["create"], "after": {}}}]}`

func run(t *testing.T, stdin string, env map[string]string, args ...string) (status int, stdout, stderr string) {
	const name = "projects/{{project}}/zones/{{zone}}/shelves/{{name}}"
	var out, errs strings.Builder
	app := &tgc.App{Registry: cai.Registry{}, Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &errs, Getenv: func(name string) string { return env[name] }}
	app.Registry.Add(&cai.Definition{
		Service: &cai.Service{Host: "shop.googleapis.com"}, Kind: "Shelf", Name: name, ImportID: name,
		Mapping: &mapping.Resource{Type: "google_shelf", Fields: mapping.Fields{
			{Name: "name", API: "name", Kind: mapping.String}, {Name: "project", Kind: mapping.String}, {Name: "zone", Kind: mapping.String},
		}},
	})
	status = app.Run(t.Context(), append([]string{}, args...))
	return status, out.String(), errs.String()
}

func TestCommands(t *testing.T) {
	env := map[string]string{"GCLOUD_ZONE": "z", "GOOGLE_PROJECT": "env"}
	_, assets, _ := run(t, plan, env, "tfplan2cai", "convert", "-")
	for _, tc := range []struct {
		args, stdin    string
		status         int
		stdout, stderr string
	}{
		{"tfplan2cai convert - --project p --ancestry organization/1 --offline", plan, 0, `"ancestry_path":"organization/1/project/p"`, "warning: google_other.b: not converted"},
		{"tfplan2cai convert - --verbosity error", plan, 0, "projects/env/zones/z/shelves/a", ""},
		{"tfplan2cai convert - --zone y --verbosity error", plan, 0, "projects/env/zones/y/shelves/a", ""},
		{"tfplan2cai convert - --not-sensitive labels", plan, 1, "", `"labels" is not among the provider's settings`},
		{"tfplan2cai convert - --dry-run", "", 0, "", ""},
		{"tfplan2cai convert -", `{"format_version": "1.2", "planned_values": {}}`, 0, "[]\n", ""},
		{"tfplan2cai list-supported-resources", "", 0, "google_shelf shop.googleapis.com/Shelf\n", ""},
		{"cai2hcl convert -", assets, 0, `id = "projects/env/zones/z/shelves/a"`, ""},
		{"cai2hcl convert -", plan, 1, "", "error: -: this is Terraform's JSON"},
		{"cai2hcl convert", "", 1, "", "one argument"},
		{"cai2hcl convert missing.json", "", 1, "", "missing.json"},
		{"cai2hcl covert x", "", 1, "", `unknown command "covert"`},
		{"cai2hcl convert - --verbosity loud", "", 1, "", "--verbosity must be"},
	} {
		status, stdout, stderr := run(t, tc.stdin, env, strings.Fields(tc.args)...)
		has := func(got, want string) bool { return strings.Contains(got, want) && (want != "" || got == "") }
		if status != tc.status || !has(stdout, tc.stdout) || !has(stderr, tc.stderr) {
			t.Errorf("%s: status %d\n%s%s", tc.args, status, stdout, stderr)
		}
	}
}

func TestOutputFileIsWholeOrAbsent(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out.json")
	convert := func(stdin, path string) (int, string) {
		status, stdout, stderr := run(t, stdin, nil, "tfplan2cai", "convert", "-", "--output-path", path)
		if stdout != "" {
			t.Errorf("standard output has %q", stdout)
		}
		return status, stderr
	}
	count := func() int {
		entries, _ := os.ReadDir(dir)
		return len(entries)
	}
	if status, _ := convert(plan[:90], path); status != 1 || count() != 0 {
		t.Fatalf("a plan that is cut short gives status %d and %d files", status, count())
	}
	if status, stderr := convert(plan, filepath.Join(dir, "none", "out.json")); status != 1 || !strings.Contains(stderr, "cannot write "+dir) {
		t.Fatalf("a missing folder gives status %d: %s", status, stderr)
	}
	if status, _ := convert(plan, path); status != 0 || count() != 1 {
		t.Fatalf("status %d and %d files", status, count())
	}
	status, stderr := convert(`{"format_version": "1.2", "planned_values": {}}`, path)
	if data, _ := os.ReadFile(path); status != 1 || !strings.Contains(stderr, "already exists") || !strings.Contains(string(data), "shelves/a") {
		t.Fatalf("a second run gives status %d, %s and leaves %s", status, stderr, data)
	}
}

func TestStructuredLogging(t *testing.T) {
	_, stdout, stderr := run(t, plan, map[string]string{"USE_STRUCTURED_LOGGING": "true"}, "tfplan2cai", "convert", "-", "--project=p", "--zone=z")
	var out, message mapping.Object
	if json.Unmarshal([]byte(stdout), &out) != nil || mapping.Dig(out, "resource_body.0.resource.data.name") != "a" ||
		json.Unmarshal([]byte(stderr), &message) != nil || message["level"] != "warn" {
		t.Errorf("%s%s", stdout, stderr)
	}
}
