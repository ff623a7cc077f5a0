package main

import (
	"go/format"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

const (
	ga      = "terraform-provider-google"
	shelfGo = ga + "/internal/services/depot/shelf_resource.go"
)

func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	rig.Must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[filepath.ToSlash(path[len(dir)+1:])] = read(t, path)
		} else if err == nil && path != dir {
			files[filepath.ToSlash(path[len(dir)+1:])+"/"] = ""
		}
		return err
	}))
	return files
}

func wantSame(t *testing.T, want, got map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the output differs:\n%s", diff)
	}
}

func generating(root, out string, more ...string) []string {
	return append([]string{"generate", "--root", root, "--output", out}, more...)
}

func addYard(t *testing.T, root string) {
	for _, file := range []string{"product.yaml", "Shelf.yaml"} {
		write(t, root, "products/yard/"+file, strings.ReplaceAll(read(t, root, "products/depot", file), "Depot", "Yard"))
	}
}

func TestShippedDownstreams(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	tfloom(t, 0, generating(rig.Repo(), first))
	tfloom(t, 0, generating(rig.CopyRepo(t), second))
	files := contents(t, first)
	wantSame(t, files, contents(t, second))
	for name, content := range files {
		if formatted, err := format.Source([]byte(content)); strings.HasSuffix(name, ".go") && (err != nil || string(formatted) != content) {
			t.Errorf("%s is not gofmt-clean: %v", name, err)
		}
		if filepath.Base(name) == "go.mod" {
			vetAndTest(t, filepath.Join(first, filepath.Dir(name)))
		}
	}
}

// vetAndTest compiles a downstream. A provider's own test runs InternalValidate. With -trimpath it
// shares the build cache with verify.
func vetAndTest(t *testing.T, dir string) {
	for _, args := range [][]string{{"vet", "-trimpath", "./..."}, {"test", "-trimpath", "-vet=off", "-run", "InternalValidate", "./..."}} {
		cmd := exec.Command("go", args...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("go %v in %s: %v\n%s", args, dir, err, out)
		}
	}
}

func TestSecondRunTouchesNothing(t *testing.T) {
	root, out := depot(t), t.TempDir()
	tfloom(t, 2, generating(root, out, "--check"), "would create")
	wantSame(t, map[string]string{}, contents(t, out))
	tfloom(t, 0, generating(root, out))
	past := time.Unix(1e9, 0)
	for name := range contents(t, out) {
		rig.Must(t, os.Chtimes(filepath.Join(out, name), past, past))
	}
	tfloom(t, 0, generating(root, out), "0 files created, 0 updated, 0 removed")
	tfloom(t, 0, generating(root, out, "--check"))
	for name := range contents(t, out) {
		if info, err := os.Stat(filepath.Join(out, name)); err != nil || !info.ModTime().Equal(past) {
			t.Errorf("%s was touched (%v)", name, err)
		}
	}
	rig.Replace(t, root, shelf, "250", "300")
	tfloom(t, 2, generating(root, out, "--check"), "would update "+filepath.Join(out, shelfGo))
}

func TestRemovedDefinitionsLeaveNothing(t *testing.T) {
	root, out := depot(t), t.TempDir()
	tfloom(t, 0, generating(root, out))
	write(t, out, ga+"/NOTES.md", "mine")
	before := contents(t, out)
	addYard(t, root)
	tfloom(t, 0, generating(root, out))
	rig.Must(t, os.RemoveAll(filepath.Join(root, "products/yard")))
	tfloom(t, 0, generating(root, out))
	wantSame(t, before, contents(t, out))
}

func TestPartialRunLeavesTheRestAlone(t *testing.T) {
	root, out := depot(t), t.TempDir()
	addYard(t, root)
	write(t, root, "products/depot/Rack.yaml", strings.Replace(read(t, root, shelf), "name: Shelf", "name: Rack", 1))
	tfloom(t, 0, generating(root, out))
	before := contents(t, out)
	rig.Replace(t, root, "products/yard/Shelf.yaml", "250", "300")
	rig.Must(t, os.Remove(filepath.Join(root, "products/depot/Rack.yaml")))
	tfloom(t, 0, generating(root, out, "--product", "depot", "--resource", "Shelf"))
	wantSame(t, before, contents(t, out))
	tfloom(t, 0, generating(root, out, "--product", "depot"), " 0 updated")
	if _, err := os.Stat(filepath.Join(out, strings.Replace(shelfGo, "shelf", "rack", 1))); err == nil {
		t.Error("the removed resource's file is still there")
	}
}

func TestFailedRunChangesNothing(t *testing.T) {
	for want, spoil := range map[string]func(root, out string){
		"was edited by hand": func(_, out string) { write(t, out, shelfGo, "package depot\n") },
		"was not written by tfloom": func(root, out string) {
			addYard(t, root)
			write(t, out, ga+"-beta/internal/services/yard/product.go", "package yard\n")
		},
		"is damaged": func(_, out string) { write(t, out, ga+"-beta/.tfloom-manifest.json", "<<<<<<<") },
		"outside its folder": func(_, out string) {
			write(t, out, ga+"/.tfloom-manifest.json", `{"format": 1, "files": {"../x": {}}}`)
		},
		"use a newer tfloom": func(_, out string) { write(t, out, ga+"/.tfloom-manifest.json", `{"format": 2}`) },
		"not a link": func(root, out string) {
			addYard(t, root)
			rig.Must(t, os.Symlink(t.TempDir(), filepath.Join(out, ga, "internal/services/yard")))
		},
		"lacks the key": func(root, _ string) { write(t, root, "products/depot/Bad.yaml", "name: Bad\n") },
		`needs the hook "mine"`: func(root, _ string) {
			write(t, root, "overrides/depot/Shelf.yaml", "custom_code: {encoder: mine}\n")
		},
		"gives invalid Go": func(root, _ string) { write(t, root, "templates/provider/main.go.tmpl", "pakage main") },
	} {
		t.Run(want, func(t *testing.T) {
			root, out := depot(t), t.TempDir()
			tfloom(t, 0, generating(root, out))
			rig.Replace(t, root, shelf, "250", "300")
			spoil(root, out)
			before := contents(t, out)
			tfloom(t, 1, generating(root, out), want)
			wantSame(t, before, contents(t, out))
		})
	}
}

func TestForceOverwritesAnEdit(t *testing.T) {
	root, out := depot(t), t.TempDir()
	tfloom(t, 0, generating(root, out))
	before := contents(t, out)
	write(t, out, shelfGo, "package depot\n")
	tfloom(t, 0, generating(root, out, "--force"), "1 updated")
	wantSame(t, before, contents(t, out))
}

func TestUnknownNamesGetASuggestion(t *testing.T) {
	root, out := depot(t), t.TempDir()
	tfloom(t, 1, generating(root, out, "--product", "depo"), `unknown product "depo"; did you mean "depot"?`)
	tfloom(t, 1, generating(root, out, "--resource", "Shlef"), `unknown resource "Shlef"; did you mean "Shelf"?`)
	tfloom(t, 1, generating(root, out, "--downstream", ga+"-bet"), `did you mean "`+ga+`-beta"?`)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	root, clean, saved := depot(t), t.TempDir(), t.TempDir()
	tfloom(t, 0, generating(root, clean))
	write(t, root, shelf, "\ufeff"+strings.ReplaceAll("---\n"+read(t, root, shelf)+"---", "\n", "\r\n"))
	tfloom(t, 0, generating(root, saved))
	wantSame(t, contents(t, clean), contents(t, saved))
	// A checkout that changes line endings is not an edit.
	write(t, saved, shelfGo, strings.ReplaceAll(read(t, saved, shelfGo), "\n", "\r\n"))
	tfloom(t, 0, generating(root, saved, "--check"))
}

func TestOwnTemplateReplacesTheEmbeddedOne(t *testing.T) {
	root, out := depot(t), t.TempDir()
	write(t, root, "templates/provider/main.go.tmpl", "package   main\r\n// {{.Name}}\r\n")
	tfloom(t, 0, generating(root, out))
	if got := read(t, out, ga, "main.go"); got != "package main\n\n// "+ga+"\n" {
		t.Errorf("got %q", got)
	}
}

func TestOverrides(t *testing.T) {
	patched, edited, layer := depot(t), depot(t), t.TempDir()
	write(t, patched, "overrides/depot/Shelf.yml", `
timeouts: {insert_minutes: 99}
update_mask: false
properties:
  - {include: Extra, description: Patched.}
  - {name: aisleCode, validation: !remove }
  - !remove {name: chilled}
  - name: bins
    item_type: {properties: [{name: code, required: false}]}
`)
	write(t, patched, "products/depot/groups/Extra.yaml", "{name: extra, type: String, description: Shared.}")
	write(t, layer, "products/depot/Shelf.yaml", "{timeouts: {insert_minutes: 45}, properties: [{name: extra, sensitive: true}]}")
	for _, edit := range [][2]string{
		{"insert_minutes: 12", "insert_minutes: 45"}, {"update_mask: true", ""},
		{"    validation:\n      regex: '^[A-Z][0-9]+$'\n", ""},
		{"  - name: chilled\n    type: Boolean\n    description: Whether cold air is piped to the shelf.\n", ""},
		{"bin.\n          required: true", "bin."},
		{"min_version: beta", "min_version: beta\n  - {name: extra, type: String, description: Patched., sensitive: true}"},
	} {
		rig.Replace(t, edited, shelf, edit[0], edit[1])
	}
	want, got := t.TempDir(), t.TempDir()
	tfloom(t, 0, generating(edited, want))
	tfloom(t, 0, generating(patched, got, "--overrides", layer))
	wantSame(t, contents(t, want), contents(t, got))

	for patch, message := range map[string]string{
		"properties:\n  - {name: materal, required: true}": `Shelf.yaml:2:5: error: the patch matches nothing: properties has no entry "materal" (a new field needs a type); did you mean "material"?`,
		"custom_code: {encoder: !remove }":                 "Shelf.yaml:1:24: error: there is nothing here to remove",
		"properties: [!remvoe {name: material}]":           `Shelf.yaml:1:14: error: !remvoe is read as a YAML tag, and has no effect; did you mean "!remove"?`,
		"mutex: !remove":                                   "Shelf.yaml:1:1: error: there is no key mutex to remove",
		"\nupdate_verb: GO":                                filepath.Join(layer, "products/depot/Shelf.yaml") + ":2:14: error: update_verb cannot be",
	} {
		write(t, layer, "products/depot/Shelf.yaml", patch)
		tfloom(t, 1, []string{"validate", "--strict", "--root", patched, "--overrides", layer}, message)
	}
}
