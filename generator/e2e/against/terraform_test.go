package against_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// The comparison is only as good as its likeness to Terraform.
func TestPluginDoesWhatTerraformDoes(t *testing.T) {
	t.Parallel()
	const root, downstream = "testdata/shop", "terraform-provider-acme"
	ctx, widget := t.Context(), plugin.Type{Name: "acme_shop_widget"}
	session := rig.Open(t, generator.Options{Options: api.Options{Root: root}})
	blueprint := &cloud.Blueprint{}
	rig.Must(t, blueprint.Add(ctx, session.Project, session.Downstreams[0], session.Model(session.Downstreams[0])))
	serve := func() *cloud.Cloud {
		server, err := blueprint.Start(0)
		rig.Must(t, err)
		t.Cleanup(server.Close)
		return server
	}
	folder, terraformsServer, pluginsServer := rig.Provider(t, root, downstream), serve(), serve()
	tf := rig.NewTerraform(t, map[string]string{"acme": folder}, terraformsServer.Env()...)
	provider, err := plugin.Start(ctx, terraform.ProviderFile(folder, "acme"), t.TempDir(), pluginsServer.Env(), nil)
	rig.Must(t, err)
	defer provider.Close()
	settings, err := provider.Settings().Decode(hcl.EmptyBody(), nil)
	rig.Must(t, err)
	rig.Must(t, provider.Configure(ctx, settings))

	actions := map[plugin.Action]string{plugin.Nothing: "no-op", plugin.Create: "create", plugin.Update: "update", plugin.Replace: "replace"}
	var object *plugin.Object
	for _, body := range []string{
		"name = \"a\"\nlabels = {k = 1}\nports {\nnumber = 80\n}",
		"name = \"a\"\nlabels = {k = \"1\"}\nports {\nnumber = 80\n}",
		"name = \"a\"\nsize = 2\nports {\nnumber = 443\n}\nports {\nnumber = 80\n}",
		"name = \"b\"",
	} {
		tf.Config(fmt.Sprintf("resource %q \"it\" {\n%s\n}\n", widget.Name, body))
		wantAction := tf.Plan().Action(widget.Name + ".it")
		tf.Run("apply", terraform.PlanFile)

		file, _ := hclsyntax.ParseConfig([]byte(body+"\n"), "body", hcl.InitialPos)
		config, err := provider.Of(widget).Decode(file.Body, nil)
		rig.Must(t, err)
		plan, err := provider.Plan(ctx, widget, object, plugin.Config{Value: config})
		rig.Must(t, err)
		object, err = provider.Apply(ctx, widget, plan)
		rig.Must(t, err)
		data, err := ctyjson.Marshal(object.Value, object.Value.Type())
		rig.Must(t, err)
		var state map[string]any
		rig.Must(t, json.Unmarshal(data, &state))

		rig.Equal(t, "the action for "+body, wantAction, actions[plan.Action])
		rig.Equal(t, "the writes for "+body, writes(terraformsServer), writes(pluginsServer))
		rig.Equal(t, "the state for "+body, tf.State()[widget.Name+".it"].Attributes, state)
	}
}

func writes(server *cloud.Cloud) (list []fake.Object) {
	for _, r := range server.Writes() {
		list = append(list, fake.Object{"method": r.Method, "path": r.Path, "mask": r.Query.Get("updateMask"), "body": r.Body})
	}
	return list
}
