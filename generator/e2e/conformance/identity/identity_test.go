//go:build conformance

// Package identity_test opens stored identities after a definition's import formats have changed. It is
// here for its Terraform: identity needs 1.12.
package identity_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

const (
	cart      = "products/store/Cart.yaml"
	oldFormat = "  - shops/{{shop}}/carts/{{name}}\n"
	newFormat = "  - people/{{owner}}/all/carts/{{name}}\n"
)

type identity = map[string]string

// The first release wrote testdata/released-state.json from testdata/root and testdata/main.tf.
func TestReleasedStateOpens(t *testing.T) {
	for name, c := range map[string]struct {
		formats string
		want    identity
	}{
		"a new format first":         {newFormat + oldFormat, identity{"name": "a", "owner": "o", "shop": "s"}},
		"another format and version": {newFormat + "identity_schema_version: 2\n", identity{"name": "a", "owner": "o"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := t.TempDir()
			rig.Must(t, os.CopyFS(root, os.DirFS("testdata/root")))
			rig.Replace(t, root, cart, oldFormat, c.formats)
			tf := workspace(t, root).Config(rig.Read(t, "testdata", "main.tf"))
			tf.Apply() // the fake now has the objects that the state describes

			order := orderID(tf)
			released := strings.ReplaceAll(rig.Read(t, "testdata", "released-state.json"), `1001"`, order+`"`)
			rig.Must(t, tf.Write(terraform.StateFile, released))
			tf.WantEmpty("-refresh=false")
			if out := tf.Apply(); !strings.Contains(out, "0 added, 0 changed, 0 destroyed") {
				t.Errorf("the upgrade should change no object:\n%s", out)
			}
			want := map[string]identity{
				"acme_store_cart":       c.want,
				"acme_store_order":      {"order_id": order, "shop": "s"},
				"acme_store_permission": {"user": "u", "vhost": "v"},
				"acme_store_settings":   {"shop": "s"},
			}
			if diff := cmp.Diff(want, identities(t, tf)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestImportWithoutAName(t *testing.T) {
	t.Parallel()
	config := rig.Read(t, "testdata", "main.tf")
	tf := workspace(t, "testdata/root").Config(config)
	tf.Apply()
	order := orderID(tf)
	tf.Forget()
	tf.Config(config + `
import {
  to       = acme_store_cart.a
  identity = { shop = "s", name = "a" }
}
import {
  to = acme_store_permission.a
  id = "permissions/v/u"
}
import {
  to       = acme_store_order.a
  identity = { order_id = "` + order + `", shop = "s" }
}
import {
  to = acme_store_settings.a
  id = "shops/s/settings"
}`)
	if out := tf.Apply(); !strings.Contains(out, "4 imported, 0 added, 0 changed, 0 destroyed") {
		t.Errorf("each object should be imported as it is:\n%s", out)
	}
}

// orderID returns the number that the fake has chosen, which depends on the order of the creates.
func orderID(tf *rig.Terraform) string {
	return tf.State()["acme_store_order.a"].Attributes["order_id"].(string)
}

// workspace has a root's provider, and an empty fake of its API.
func workspace(t *testing.T, root string) *rig.Terraform {
	session := rig.Open(t, generator.Options{Options: api.Options{Root: root}})
	d := session.Downstreams[0]
	var blueprint cloud.Blueprint
	rig.Must(t, blueprint.Add(t.Context(), session.Project, d, session.Model(d)))
	fake, err := blueprint.Start(0)
	rig.Must(t, err)
	t.Cleanup(fake.Close)
	return rig.NewTerraform(t, map[string]string{d.Provider: rig.Provider(t, root, d.Name)}, fake.Env()...)
}

func identities(t *testing.T, tf *rig.Terraform) map[string]identity {
	var state struct {
		Resources []struct {
			Type      string
			Instances []struct{ Identity identity }
		}
	}
	rig.Must(t, json.Unmarshal([]byte(rig.Read(t, tf.Dir, terraform.StateFile)), &state))
	byType := map[string]identity{}
	for _, r := range state.Resources {
		byType[r.Type] = r.Instances[0].Identity
	}
	return byType
}
