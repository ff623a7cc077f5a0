package api_test

import (
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
)

func TestKeysOfTheTestHarness(t *testing.T) {
	for keys, want := range map[string]string{
		"examples: [{name: a, primary_resource_name: b, exclude_identity_import: true}]": "",
		"samples: [{name: a, primary_resource_type: b}]":                                 "",

		"examples: [{name: a, skip_docs: true}]":                            `warning: unknown key "skip_docs"`,
		"examples: [{name: a, exclude_from_docs: true}]":                    `warning: unknown key "exclude_from_docs"; did you mean "exclude_docs"?`,
		"samples: [{name: a, ignore_read_extra: [b]}]":                      `warning: unknown key "ignore_read_extra"`,
		"samples: [{name: a, steps: [{name: b, exclude_list_test: true}]}]": `warning: unknown key "exclude_list_test"`,
		"skip_sweeper: true":                                                `warning: unknown key "skip_sweeper"`,
		"iam_policy: {exclude: true, exclude_import_tests: true}":           `warning: unknown key "exclude_import_tests"`,

		"samples: [{name: a, exclude_tset: true}]":  `error: unknown key "exclude_tset"; did you mean "exclude_test"?`,
		"samples: [{name: a, exclude_tests: true}]": `error: unknown key "exclude_tests"`,
		"examples: [{name: a, minVersion: ga}]":     `error: unknown key "minVersion"; did you mean "min_version"?`,
		"samples: [{name: a, vars: {b: c}}]":        `error: unknown key "vars"; it belongs under steps`,
		"samples: [{name: a, immutable: true}]":     `error: unknown key "immutable"`,
		"exclude_test: true":                        `error: unknown key "exclude_test"; it belongs under`,
		"imutable: true":                            `error: unknown key "imutable"`,
	} {
		_, diags, err := api.Load(api.Options{Root: gittest.Write(t, t.TempDir(), gittest.Files{
			"products/shop/product.yaml": "name: Shop\nversions: [{name: ga, base_url: 'https://shop.example.com/'}]",
			"products/shop/Cart.yaml": keys + "\nname: Cart\ndescription: D.\nbase_url: carts\n" +
				"properties: [{name: name, type: String, description: D.}]",
		})})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, d := range diags {
			got += d.String()
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", keys, got, want)
		}
	}
}
