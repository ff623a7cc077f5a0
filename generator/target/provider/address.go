package provider

import (
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/target"
)

// TypeName is the name that Terraform knows a downstream's provider by, such as google-beta.
func TypeName(downstream string) string { return strings.TrimPrefix(downstream, "terraform-provider-") }

// Source is what a configuration writes in required_providers to get a downstream's provider.
func Source(d *api.Downstream) string { return d.Namespace + "/" + TypeName(d.Name) }

// Address is Source in full, with the registry's host.
func Address(d *api.Downstream) string {
	if strings.Contains(d.Namespace, "/") {
		return strings.ToLower(Source(d))
	}
	return strings.ToLower("registry.terraform.io/" + Source(d))
}

// CheckNamespaces checks the namespace key of every downstream, since a module takes its provider's.
func CheckNamespaces(in *target.Input) (diags api.Diagnostics) {
	for _, d := range in.Project.Downstreams {
		if !d.Has("namespace") {
			continue
		}
		if d.Target != "provider" {
			diags.Errorf(d.At("namespace"), "namespace is a key of providers; a module that needs another provider than this root's says so in provider_namespace")
		} else if err := api.CheckNamespace(d.Namespace); err != nil {
			diags.Errorf(d.At("namespace"), "%v", err)
		}
	}
	return diags
}
