package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
)

// permission resolves a resource that has no field called name. Its keys start at line 3.
func permission(t *testing.T, keys string) (*model.Resource, api.Diagnostics) {
	project, diags, err := api.Load(api.Options{Root: rig.Root(t, map[string]string{
		"products/p/product.yaml": "name: P\nscopes: [s]\nversions: [{name: ga, base_url: 'https://h.example.com/'}]",
		"products/p/Permission.yaml": "name: Permission\ndescription: D.\n" + keys + `
properties:
  - {name: vhost, type: String, description: D., required: true, immutable: true}
  - {name: user, type: String, description: D., required: true, immutable: true}
  - {name: tags, type: Array, description: D., item_type: {type: String}}`,
	})})
	rig.Must(t, err)
	m, more := model.Resolve(project, "ga")
	return slices.Collect(m.Resources())[0], append(diags, more...)
}

func TestImportWithoutAName(t *testing.T) {
	for keys, want := range map[string]string{
		"base_url: permissions\nself_link: permissions/{{vhost}}/{{user}}":   "permissions/{{vhost}}/{{user}} [vhost user] []",
		"base_url: permissions\nself_link: permissions/{{%vhost}}/{{user}}":  "permissions/{{%vhost}}/{{user}} [vhost user] []",
		"base_url: permissions\nself_link: users/{{user}}?vhost={{vhost}}":   "users/{{user}}/{{vhost}} [vhost user] []",
		"base_url: hosts/{{vhost}}/users\nself_link: users/{{user}}":         "users/{{user}} [user] [vhost]",
		"base_url: hosts/{{vhost}}/rule\nself_link: hosts/{{vhost}}/rule":    "hosts/{{vhost}}/rule [vhost] []",
		"base_url: users\nself_link: p/{{vhost}}/{{user}}\nidentity: [user]": "p/{{vhost}}/{{user}} [vhost user] []",
		"base_url: users\nself_link: users/{{user}}\nidentity: [user]":       "users/{{user}} [user] []",
	} {
		r, diags := permission(t, keys)
		got := fmt.Sprint(r.Table.ImportFormats[0], " ", r.Identity.Required, r.Identity.Optional)
		if diff := cmp.Diff(want, got); diff != "" || len(diags) > 0 {
			t.Errorf("%s: %v\n%s", keys, diags, diff)
		}
	}
}

func TestImportFormatsThatCannotWork(t *testing.T) {
	for formats, want := range map[string]string{
		"'{{user}}'":                       `error: the import format "{{user}}" cannot work: the object's address needs {{vhost}} too`,
		"'{{vhost}}/{{user}}', '{{user}}'": `warning: the import format "{{user}}" cannot work`,
		"'{{vhost}}{{user}}'":              "error: the import format \"{{vhost}}{{user}}\" cannot work: nothing shows where vhost ends",
		"'{{vhost}}/{{user}}/{{tags}}'":    "error: the import format \"{{vhost}}/{{user}}/{{tags}}\" cannot work: tags is not a single value",
		"'permissions/{{vhost}}/{{usr}}'":  "error: import_format has the placeholder {{usr}}",
	} {
		_, diags := permission(t, "base_url: permissions\nself_link: permissions/{{vhost}}/{{user}}\nimport_format: ["+formats+"]")
		if len(diags) != 1 || !strings.Contains(diags[0].String(), "Permission.yaml:5:1: "+want) {
			t.Errorf("%s gives %v, want %s", formats, diags, want)
		}
	}
}

func TestOnlyWhatNoReadConfirmsIsAGuess(t *testing.T) {
	for address, want := range map[string]bool{
		"self_link: '{{name}}', import_format: ['{{%name}}']": true,
		"self_link: 'projects/{{project}}/things/{{name}}'":   false,
	} {
		r, _ := resolveThing(t, "base_url: 'projects/{{project}}/things', "+address+", properties: ["+nameField+"]")
		if got := model.Named(r.Fields, "project").GuessedOnImport; got != want {
			t.Errorf("%s: the project is a guess: %t", address, got)
		}
	}
}
