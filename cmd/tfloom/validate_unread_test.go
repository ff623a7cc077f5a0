package main

import (
	"path/filepath"
	"testing"
)

const someDefinition = "name: Bin\nbase_url: bins\nproperties: []\n"

func TestUnreadFilesAreReported(t *testing.T) {
	for file, place := range map[string]string{
		"overrides/Shelf.yaml":                "directly in a product's folder",
		"products/Bin.yml":                    "directly in a product's folder",
		"products/depot/sub/Bin.yaml":         "directly in a product's folder",
		"products/other/deep/down/Bin.yaml":   "directly in a product's folder",
		"products/depot/examples/Bin.yaml":    "directly in a product's folder",
		"overrides/products/depot/x/Bin.yaml": "directly in a product's folder",
		"products/depot/Bin.yaml.txt":         "ends in .yaml or .yml",
		"products/depot/Bin":                  "ends in .yaml or .yml",
		"Bin.yaml":                            "directly in a product's folder",
		"depot/Bin.yaml":                      "belongs under products/",
		"override/depot/Shelf.yaml":           "overrides/PRODUCT/",
		"fake/quirks.yaml":                    "products/PRODUCT/",
		"downstreams.yaml":                    "products/downstreams.yaml",
		"products/downstream.yaml":            "products/downstreams.yaml",
		"breaking_changes.yaml":               "the root's breaking-changes.yaml",
		"products/breaking-changes.yaml":      "the root's breaking-changes.yaml",
		"products/depot/fake/quirk.yaml":      `did you mean "quirks.yaml"?`,
		"products/depot/fake/values.json":     "holds quirks.yaml, values.yaml and differences.yaml",
		"products/depot/fakes/quirks.yaml":    "a product's fake/ folder",
		"overrides/depto/fake/quirks.yaml":    `did you mean "depot"?`,
		"products/depot/group/Size.yaml":      "a product's groups/ folder",
		"products/depot/groups/Size.yaml":     "no resource has include: Size",
		"products/depot/hooks.go":             "overrides/PRODUCT/",
		"overrides/hooks.go":                  "overrides/PRODUCT/",
		"overrides/depot/hooks/hooks.go":      "overrides/PRODUCT/",
		"overrides/products/depot/hooks.go":   "overrides/PRODUCT/",
		"products/depot/examples/basic.tf":    "a definition names it under samples",
		"templates/provider/main.go.tpl":      `did you mean "provider/main.go.tmpl"?`,
	} {
		t.Run(file, func(t *testing.T) {
			root := depotWith(t, file, someDefinition)
			warning := filepath.Join(root, file) + ":1:1: warning: this file is not read: "
			tfloom(t, 1, []string{"validate", "--strict", "--root", root}, warning, place, "0 errors, 1 warning\n")
		})
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	root := depotWith(t,
		"products/depot/README.md", someDefinition,
		"products/depot/Bin.yaml.bak", someDefinition,
		"products/depot/.old/Bin.yaml", someDefinition,
		"overrides/.old/hooks.go", "not Go",
		"products/depot/BUILD.bazel", "filegroup()",
		"products/depot/api/openapi.yaml", "openapi: 3.0.0\n",
		"products/depot/examples/config.yaml", "size: 1\n",
		"products/depot/examples/basic.tf", "locals {}\n",
		"overrides/depot/examples/other.tf", "locals {}\n",
		shelfPatch, "samples: [{name: basic}, {name: b, steps: [{name: c, config_path: depot/examples/other.tf}]}]",
		"overrides/depot/testdata/Bin.yaml", someDefinition,
		"overrides/templates/terraform/encoder.go", "package x",
		"overrides/inner/depot/Shelf.yaml", "immutable: true",
		"templates/terraform/examples/a.tf.tmpl", "",
		"chart/values.yaml", "replicas: 1\n",
		"mkdocs.yml", "site_name: Depot\n",
		"base/products/depot/Bin.yaml", someDefinition,
		"breaking-changes.yml", "# None yet.\n",
		quirksFile, "",
		valuesFile, "Shelf:\n",
	)
	tfloom(t, 0, []string{"validate", "--strict", "--root", root, "--overrides", filepath.Join(root, "overrides/inner")})
}

func TestSampleFilesAreChecked(t *testing.T) {
	root := depotWith(t,
		shelfPatch, "samples:\n  - name: broken\n  - name: absent\n  - name: old\n",
		"products/depot/examples/broken.tf", "\ufeff\r\n\r\nlocals {\r\n  a = = 1\r\n}\r\n",
		"templates/terraform/examples/old.tf.tmpl", "locals {\n  a = \"%{random_suffix}\"\n  a = 2\n}\n",
	)
	tfloom(t, 1, []string{"validate", "--root", root},
		"broken.tf:4:7: error: invalid HCL",
		"Shelf.yaml:3:5: warning: the sample absent has no file",
		"old.tf.tmpl gives invalid HCL, on line 3",
	)
}
