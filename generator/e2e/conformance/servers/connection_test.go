//go:build conformance && unix

package servers

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

var definitions = map[string]string{
	"products/downstreams.yaml": "downstreams: [{name: terraform-provider-live, target: provider, provider: live}]",
	"products/api/product.yaml": "{name: Api, provider: live, versions: [{name: ga, base_url: 'https://api.example.com/'}]}",
	"products/api/Vhost.yaml": `name: Vhost
description: A virtual host of RabbitMQ.
base_url: vhosts
create_verb: PUT
properties: [{name: name, type: String, description: The name., required: true, immutable: true}]
`,
	"products/api/Org.yaml": `name: Org
description: An organisation of Gitea.
base_url: orgs
immutable: true
properties: [{name: name, api_name: username, type: String, description: The name., required: true}]
`,
}

// The environment has working settings throughout, and each provider block overrules a part of them.
func TestConnectionSettings(t *testing.T) {
	providers := map[string]string{"live": rig.Provider(t, rig.Root(t, definitions), "terraform-provider-live")}
	config := func(resource, settings string) string {
		return fmt.Sprintf("provider \"live\" {\n%s\n}\nresource \"live_api_%s\" \"it\" { name = \"shop\" }", settings, resource)
	}

	t.Run(RabbitMQ, func(t *testing.T) {
		s := ForTest(t, RabbitMQ)
		tf := rig.NewTerraform(t, providers, append(s.Env("live", "api"), "TF_LOG=TRACE")...)
		tf.Config(config("vhost", `password = "wrong"`)).Fails("error 401", "apply", "-auto-approve")
		s.WantGone(t, "vhosts/shop")
		if log := tf.Config(config("vhost", "")).Apply(); strings.Contains(log, s.Password) || !strings.Contains(log, "vhosts/shop: 201") {
			t.Errorf("the log should have the request and no password:\n%s", log)
		}
		rig.Has(t, "the virtual host", s.Object(t, "vhosts/shop"), map[string]string{"name": "shop"})
	})

	t.Run(Gitea, func(t *testing.T) {
		s := ForTest(t, Gitea)
		tf := rig.NewTerraform(t, providers, s.Env("live", "api")...)
		tf.Config(config("org", `ca_cert = ""`)).Fails("certificate", "apply", "-auto-approve")
		tf.Config(config("org", `username = "nobody"`)).Fails("error 401", "apply", "-auto-approve")
		for _, settings := range []string{
			`token_scheme = "token"`,
			fmt.Sprintf("username = %q\npassword = %q\nca_cert = file(%q)", Admin, s.Password, s.Settings["ca_cert"]),
			`headers = { Sudo = "` + Admin + `" }`,
		} {
			tf.Config(config("org", settings)).Apply()
			rig.Has(t, "the organisation", s.Object(t, "orgs/shop"), map[string]string{"name": "shop"})
			tf.Apply("-destroy")
			s.WantGone(t, "orgs/shop")
		}
	})
}
