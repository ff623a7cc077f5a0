package sdk_test

import (
	"encoding/json"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

const handWritten = `
resource "acme_shout" "a" { text = acme_yard_shed.a.color }
data "acme_shout" "a" { text = data.acme_yard_shed.a.color }
data "acme_yard_shed" "a" { name = acme_yard_shed.a.name }
`

func TestHandWrittenResourcesWorkBesideGeneratedOnes(t *testing.T) {
	_, tf := setup(t)
	for color, want := range map[string]string{"red": "RED", "blue": "BLUE"} {
		tf.Config(shed(`color = "`+color+`"`) + handWritten).Apply()
		for _, address := range []string{"acme_shout.a", "data.acme_shout.a"} {
			rig.Has(t, address, tf.State()[address].Attributes, map[string]string{"loud": want})
		}
	}
	tf.WantEmpty()
	tf.Run("destroy", "-auto-approve")
	rig.Equal(t, "state after the destroy", 0, len(tf.State()))

	tf.Config(`resource "acme_shout" "a" { text = "a" }`).Run("import", "acme_shout.a", "old")
	rig.Has(t, "the import", tf.State()["acme_shout.a"].Attributes, map[string]string{"id": "old"})
}

// resourcesIn returns what the state file holds of each object, private state and identity included.
func resourcesIn(t *testing.T, tf *rig.Terraform) any {
	var state struct{ Resources any }
	rig.Must(t, json.Unmarshal([]byte(rig.Read(t, tf.Dir, terraform.StateFile)), &state))
	return state.Resources
}

func TestPlainSDKSaysHowToServeAndWritesNothing(t *testing.T) {
	server, tf := setup(t)
	tf.Config(shed("")).Apply()
	stored := resourcesIn(t, tf)
	server.Requests()

	tf.Env = append(tf.Env, "SERVE=plain")
	const (
		advice = "have GRPCProviderFunc return the server that provider.New gives"
		shout  = `resource "acme_shout" "a" { text = "a" }` + "\n"
	)
	for _, c := range []struct {
		config string
		args   []string
	}{
		{shed(""), []string{"validate"}},
		{shed(`color = "red"`) + shout, []string{"apply", "-auto-approve", "-refresh=false"}},
		{shed(""), []string{"destroy", "-auto-approve"}},
		{shout, []string{"apply", "-auto-approve"}},
		{`provider "acme" {}`, []string{"apply", "-auto-approve", "-refresh=false"}},
		{`data "acme_yard_shed" "a" { name = "a" }`, []string{"plan", "-refresh=false"}},
		{`resource "acme_yard_shed" "b" { name = "a" }`, []string{"import", "acme_yard_shed.b", "a"}},
	} {
		tf.Config(c.config).Fails(advice, c.args...)
		rig.Equal(t, "state after "+c.args[0], stored, resourcesIn(t, tf))
	}
	rig.Equal(t, "requests", 0, len(server.Requests()))
}
