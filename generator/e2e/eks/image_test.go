package eks_test

import (
	"fmt"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/eks"
)

func (c *cloud) template(name, version, more string) *rig.Terraform {
	return c.Config(named(sizes(1, 1, 1) + fmt.Sprintf("launch_template {\n name = %q\n version = %q\n}\n", name, version) + more))
}

func TestLaunchTemplate(t *testing.T) {
	c := newCloud(t)
	c.template("nodes", "1", "disk_size = 0").Apply()
	c.server.Requests()
	c.template("nodes", "2", "").Apply()
	c.wantWrites(`POST update-version {"launchTemplate":{"id":"lt-nodes","version":"2"}}`)
	c.template("nodes", "2", `version = "1.34"`).Apply()
	c.wantWrites(`POST update-version {"launchTemplate":{"id":"lt-nodes","version":"2"},"version":"1.34"}`)
	c.template("other", "2", "").Want(address, "replace")
	c.Config(named(sizes(1, 1, 1))).Want(address, "replace")

	// A template that the configuration has never named stays.
	c.Forget()
	c.Run("import", address, "c1:g")
	c.WantEmpty()
}

func TestVersionAliasRollsTheNodesOnce(t *testing.T) {
	c := newCloud(t)
	const types = `instance_types = ["m6i.large"]`
	c.template("custom", "2", types).Apply()
	c.server.Requests()
	c.wantWarning(c.template("custom", "$Latest", types).Want(address, "update"), "EKS resolves the launch template's version $Latest once")
	c.Apply()
	c.wantWrites(`POST update-version {"launchTemplate":{"id":"lt-custom","version":"$Latest"}}`)
	c.server.Edit(func(store fake.Store) { delete(store[groupKey], "instanceTypes") })
	c.WantEmpty()
}

func TestNewTemplateKeepsTheVersionsThatAreSet(t *testing.T) {
	c := newCloud(t)
	const versions = "version = \"1.33\"\nrelease_version = \"1.33.0-20250101\""
	c.template("nodes", "1", versions).Apply()
	c.server.Edit(func(store fake.Store) { store[eks.ClusterKey(eks.Region, "c1")]["version"] = "1.34" })
	c.template("nodes", "2", versions).Apply()
	rig.Has(t, "the group", c.server.Get(groupKey), map[string]string{
		"version": "1.33", "releaseVersion": "1.33.0-20250101", "launchTemplate.version": "2",
	})
}

func TestNoInstanceTypesAreTheServersChoice(t *testing.T) {
	c := newCloud(t)
	c.Config(named(sizes(1, 1, 1) + "instance_types = []\nlabels = {}")).Apply()
	c.WantEmpty()
	c.Config(named(sizes(1, 1, 2)+"instance_types = []")).Want(address, "update")
}
