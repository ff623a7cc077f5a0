package sdk_test

import (
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// user depends on the values of a shed. Terraform fails its apply if the shed's plan knew them wrongly.
const user = `
resource "terraform_data" "user" {
  input = [acme_yard_shed.a.color, acme_yard_shed.a.heated, acme_yard_shed.a.doors[*].color, acme_yard_shed.a.signs]
}
`

func TestRemovedValueIsUnknownUntilTheServerHasChosen(t *testing.T) {
	server, tf := setup(t)
	tf.Config(shed(`
color  = "red"
heated = true
doors {
  side  = "north"
  color = "red"
}`) + user).Apply()
	server.Requests()

	tf.Config(shed(`doors { side = "north" }`) + user).Apply()
	writes := server.Writes()
	rig.Equal(t, "writes", 1, len(writes))
	rig.Has(t, "the request", writes[0].Body, map[string]string{
		"color": "", "heated": "", "doors.0.side": "north", "doors.0.color": "",
	})
	rig.Has(t, "state", tf.State()["acme_yard_shed.a"].Attributes, map[string]string{
		"color": "green", "heated": "false", "doors.0.color": "green",
	})
	tf.WantEmpty()
	rig.Equal(t, "tolerated", []string{}, tf.Tolerated())
}

func TestUnsetValueStaysNull(t *testing.T) {
	_, tf := setup(t)
	tf.Config(shed(`greeting = "hello"`) + user).Apply()
	tf.WantEmpty()
	rig.Equal(t, "signs", nil, tf.State()["acme_yard_shed.a"].Attributes["signs"])
	rig.Equal(t, "tolerated", []string{}, tf.Tolerated())
}

func TestAddedBlockLeavesItsComputedValuesUnknown(t *testing.T) {
	_, tf := setup(t)
	const user = `resource "terraform_data" "user" { input = acme_yard_shed.a.roof }`
	tf.Config(shed("")).Apply()
	tf.Config(shed("roof { flat = true }") + user).Apply()
	rig.Has(t, "state", tf.State()["acme_yard_shed.a"].Attributes, map[string]string{"roof.0.color": "green"})
	tf.WantEmpty()
	rig.Equal(t, "tolerated", []string{}, tf.Tolerated())
}

// This also shows that the other tests would see a fault.
func TestComputedBlockIsWhatTheSchemaCannotDeclare(t *testing.T) {
	_, tf := setup(t)
	tf.Config(shed("roof { flat = true }")).Plan()
	if got := tf.Tolerated(); len(got) != 1 || !strings.HasPrefix(got[0], ".roof[0].gutter: ") {
		t.Errorf("Terraform should tolerate only the unknown gutter, but tolerates %q", got)
	}
}
