package conversion_test

import (
	"go/format"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

const product = `name: Shop
versions:
  - {name: ga, base_url: "https://{{location}}-shop.googleapis.com/v1/"}
  - {name: beta, base_url: "https://{{location}}-shop.googleapis.com/v1beta/"}
`

// Each hook here is missing, and none affects conversion.
const shelf = `name: Shelf
description: A shelf.
base_url: projects/{{project}}/locations/{{location}}/shelves
id_format: "{{project}}/{{location}}/{{name}}"
api_resource_type_kind: Rack
custom_code: {pre_delete: Missing, update_encoder: Missing}
custom_diff: [Missing]
iam_policy: {parent_resource_attribute: shelf, method_name_separator: ":"}
parameters:
  - {name: location, type: String, description: Where., url_param_only: true, required: true}
properties:
  - {name: name, type: String, description: The name., required: true, diff_suppress_func: Missing, validation: {function: Missing}}
  - {name: state, type: String, description: The state., output: true, custom_flatten: Missing}
  - {name: wood, type: String, description: The wood., conflicts: [metal]}
  - {name: metal, type: String, description: The metal., conflicts: [wood]}
  - {name: glass, type: Boolean, description: Has doors., min_version: beta}
`

const till = `name: Till
description: A till.
base_url: projects/{{project}}/locations/{{location}}/tills
custom_code: {encoder: Missing}
parameters:
  - {name: location, type: String, description: Where., url_param_only: true, required: true}
properties:
  - {name: name, type: String, description: The name., required: true}
`

// program uses the library as another module would.
const program = `package main

import (
	"context"
	"fmt"

	"example.com/terraform-google-conversion/pkg/cai2hcl"
	"example.com/terraform-google-conversion/pkg/tfplan2cai"
)

const plan = ` + "`" + `{"format_version": "1.2", "resource_changes": [
	{"address": "a", "type": "google_shop_shelf", "change": {"actions": ["create"], "after": {"name": "s", "location": "l", "wood": "oak", "glass": true}}},
	{"address": "b", "type": "google_shop_shelf_iam_member", "change": {"actions": ["create"], "after": {"shelf": "s", "location": "l", "role": "r", "member": "allUsers"}}}]}` + "`" + `

func main() {
	fmt.Println(tfplan2cai.SupportedResources())
	assets, err := tfplan2cai.Convert(context.Background(), []byte(plan), &tfplan2cai.Options{Project: "p"})
	fmt.Println(len(assets), assets[0].Name, assets[0].Type, assets[0].Resource.Version, err)
	assets[0].Resource.Data["metal"] = "none"
	hcl, err := cai2hcl.Convert(assets, nil)
	fmt.Print(string(hcl), err)
}
`

const want = `[google_shop_shelf google_shop_shelf_iam_binding google_shop_shelf_iam_member google_shop_shelf_iam_policy]
1 //shop.googleapis.com/projects/p/locations/l/shelves/s shop.googleapis.com/Rack v1beta <nil>
# left out, as it cannot be set together with what is written: metal
resource "google_shop_shelf" "s" {
  provider = google-beta

  name     = "s"
  wood     = "oak"
  glass    = true
  location = "l"
  project  = "p"
}

import {
  to = google_shop_shelf.s
  id = "projects/p/locations/l/shelves/s"
}

resource "google_shop_shelf_iam_binding" "s_r" {
  project  = "p"
  location = "l"
  shelf    = "projects/p/locations/l/shelves/s"
  role     = "r"
  members  = ["allUsers"]
}

import {
  to = google_shop_shelf_iam_binding.s_r
  id = "projects/p/locations/l/shelves/s r"
}
<nil>`

func goCommand(t *testing.T, dir string, args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false -trimpath")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestLibraryOfNewDefinitions(t *testing.T) {
	root := rig.Root(t, map[string]string{"products/shop/product.yaml": product, "products/shop/Shelf.yaml": shelf, "products/shop/Till.yaml": till})
	dir := rig.Generate(t, root, "terraform-google-conversion")
	checkFormat(t, dir)
	rig.Must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(program), 0o666))
	if diff := cmp.Diff(want, goCommand(t, dir, "run", ".")); diff != "" {
		t.Error(diff)
	}
}

func TestShippedConverterIsCleanAndHasNoSDK(t *testing.T) {
	dir := rig.Generate(t, rig.Repo(), "terraform-google-conversion")
	checkFormat(t, dir)
	goCommand(t, dir, "vet", "./...")
	if packages := goCommand(t, dir, "list", "-deps", "./..."); strings.Contains(packages, "terraform-plugin") {
		t.Errorf("the converter imports a Terraform SDK:\n%s", packages)
	}
}

func checkFormat(t *testing.T, dir string) {
	rig.Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		source, err := os.ReadFile(path)
		rig.Must(t, err)
		formatted, err := format.Source(source)
		if diff := cmp.Diff(string(formatted), string(source)); diff != "" {
			t.Errorf("%s is not formatted:\n%s", path, diff)
		}
		return err
	}))
}
