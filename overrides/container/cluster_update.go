package container

import (
	"context"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file has the hooks that edit or drop a request of a cluster's update.

const autoDefaults = "cluster_autoscaling.auto_provisioning_defaults"

// unchanged reports whether an update leaves the block at a path as it was.
func unchanged(run *lifecycle.Run, path string) bool {
	s := run.Scope()
	var f *mapping.Field
	fields := s.Fields
	for name := range strings.SplitSeq(path, ".") {
		f = fields.Named(name)
		fields = f.Fields
	}
	// An unset computed field equals anything, so a removal shows only from the other side.
	before, after := mapping.Dig(run.Prior, path), mapping.Dig(run.Attrs, path)
	return s.Same(f, before, after) && s.Same(f, after, before)
}

// SendChangedDefaults leaves out the parts of auto_provisioning_defaults that stay as they are. GKE
// keeps those, and HashiCorp's provider found that repeating them breaks an update under Autopilot.
func SendChangedDefaults(_ context.Context, run *lifecycle.Run) error {
	sent := mapping.AsObject(mapping.Dig(run.Request.Body, "update.desiredClusterAutoscaling"))
	defaults := mapping.AsObject(sent["autoprovisioningNodePoolDefaults"])
	if unchanged(run, autoDefaults) {
		delete(sent, "autoprovisioningNodePoolDefaults")
	}
	if unchanged(run, autoDefaults+".management") {
		delete(defaults, "management")
	} else if defaults != nil && defaults["management"] == nil {
		defaults["management"] = mapping.Object{"autoRepair": true, "autoUpgrade": true} // the block was removed
	}
	if unchanged(run, autoDefaults+".upgrade_settings") {
		delete(defaults, "upgradeSettings")
	}
	return nil
}

// OnlyToChangeFleet drops the request unless the cluster goes from one fleet to another.
func OnlyToChangeFleet(_ context.Context, run *lifecycle.Run) error {
	from, to := mapping.Dig(run.Prior, "fleet.project"), mapping.Dig(run.Attrs, "fleet.project")
	if mapping.IsEmpty(from) || mapping.IsEmpty(to) || from == to {
		run.Request = nil
	}
	return nil
}

// PrepareUpgrade adds rollback_safe_upgrade to an upgrade of the control plane, where alone it counts.
func PrepareUpgrade(_ context.Context, run *lifecycle.Run) error {
	// An imported cluster may well have been made with the alias that its configuration has.
	isAlias := builtin.VersionNumbers(mapping.Text(run.Attrs["min_master_version"])) == nil
	if run.Private.Imported && isAlias {
		run.Request = nil
		return nil
	}
	if safe := mapping.First(run.Attrs["rollback_safe_upgrade"]); safe != nil {
		settings := mapping.Object{}
		if soak := safe["control_plane_soak_duration"]; !mapping.IsEmpty(soak) {
			settings["controlPlaneSoakDuration"] = soak
		}
		mapping.Put(mapping.AsObject(run.Request.Body), "update.desiredRollbackSafeUpgrade", settings)
	}
	return nil
}

// masterRanIt reports whether the control plane had reached desired_emulated_version before the update.
func masterRanIt(run *lifecycle.Run) bool {
	return atLeast(mapping.Text(run.Prior["master_version"]), mapping.Text(run.Attrs["desired_emulated_version"]))
}

// OnlyIfMasterRunsIt drops an emulated version that must wait for the control plane's upgrade.
func OnlyIfMasterRunsIt(_ context.Context, run *lifecycle.Run) error {
	if !masterRanIt(run) {
		run.Request = nil
	}
	return nil
}

// UnlessMasterRanIt drops an emulated version that was sent before the control plane's upgrade.
func UnlessMasterRanIt(_ context.Context, run *lifecycle.Run) error {
	if masterRanIt(run) {
		run.Request = nil
	}
	return nil
}
