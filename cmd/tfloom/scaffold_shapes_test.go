package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
)

const libraryAPI = "testdata/apis/library.yaml"

// scaffoldIn returns a new root, and a function that gives the arguments to draft a resource in it.
func scaffoldIn(t *testing.T, document string) (root string, args func(...string) []string) {
	root = t.TempDir()
	write(t, root, "products/downstreams.yaml", "downstreams: [{name: terraform-provider-acme, target: provider, provider: acme}]")
	return root, func(more ...string) []string {
		return append([]string{"scaffold", "--root", root, "--from", document, "--product", "library"}, more...)
	}
}

func TestScaffoldEveryShape(t *testing.T) {
	root, args := scaffoldIn(t, libraryAPI)
	all := tfloom(t, 0, []string{"scaffold", "--list", "--from", libraryAPI}, "warning: #/responses/Missing is referred to but not defined")
	for _, name := range []string{"Shelf", "Book", "Reader", "Notice", "Secret", "Settings", "Desk"} {
		tfloom(t, 0, args("--resource", name))
		all += "---\n" + read(t, root, "products/library/"+name+".yaml")
	}
	golden.Check(t, "testdata/apis/library.golden", all+"---\n"+read(t, root, "products/library/product.yaml"))
	tfloom(t, 0, []string{"validate", "--strict", "--root", root})
	tfloom(t, 0, generating(root, filepath.Join(root, "build")))
}

func TestScaffoldPathInAnySpelling(t *testing.T) {
	draft := func(document string, flags ...string) string {
		root, args := scaffoldIn(t, document)
		tfloom(t, 0, args(flags...))
		return read(t, root, "products/library/Book.yaml")
	}
	want := draft(libraryAPI, "--resource", "Book")
	saved := t.TempDir()
	write(t, saved, "é.yml", "\ufeff"+strings.ReplaceAll(read(t, libraryAPI), "\n", "\r\n"))
	for _, path := range []string{"/books/{id}/", "books/{book}", "/api/v1/books/{id}"} {
		if diff := cmp.Diff(want, draft(filepath.Join(saved, "é.yml"), "--path", path)); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
	}
}

func TestScaffoldNamedMethods(t *testing.T) {
	root, args := scaffoldIn(t, libraryAPI)
	tfloom(t, 0, args("--path", "/shelves/{owner}/{shelf}", "--create", "post /branches/{branch}/shelves"))
	tfloom(t, 0, args("--resource", "Book", "--delete", "POST /books/{id}/withdraw"))
	tfloom(t, 0, args("--resource", "Memo", "--path", "/notices/{name}", "--update", "POST /notices/{name}"))
	for name, want := range map[string]string{
		"Shelf": "base_url: branches/{{branch}}/shelves\n",
		"Book":  "delete_url: books/{{book_id}}/withdraw\ndelete_verb: POST\n",
		"Memo":  "update_verb: POST\n",
	} {
		if got := read(t, root, "products/library/"+name+".yaml"); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, got)
		}
	}
	tfloom(t, 0, []string{"validate", "--strict", "--root", root})

	before := contents(t, root)
	for want, flags := range map[string][]string{
		`did you mean "/desks/{name}"?`: {"--path", "/desk/{name}"},
		"already has Book":              {"--path", "/books/{id}"},
		"no GET returns it":             {"--path", "/admin/readers/{username}"},
		"name one with --create":        {"--path", "/covers/{id}"},
		"is not a JSON object":          {"--path", "/covers/{id}", "--create", "POST /covers"},
		"--create must be one of":       {"--resource", "Desk", "--create", "/desks"},
		"but no PUT for it":             {"--resource", "Desk", "--update", "PUT /desks/{name}"},
	} {
		tfloom(t, 1, args(flags...), want)
	}
	wantSame(t, before, contents(t, root))
}
