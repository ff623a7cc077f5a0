package compute

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file refuses at plan time what the API would refuse, so that a replacement does not destroy
// an object and then fail to make the next. The rules go by values, since modules pass empty ones.

// rule finds a fault in a resource's attributes.
type rule func(attrs mapping.Object) error

// check runs rules on a plan. What the object has already, the API has accepted. A replacement is
// checked when Terraform goes on to plan its create.
func check(change *lifecycle.Change, rules ...rule) error {
	var faults []error
	for _, broken := range rules {
		if change.Prior == nil {
			// The plan has the defaults, and the configuration lacks what is left to the server.
			faults = append(faults, cmp.Or(broken(change.Planned), broken(change.Config)))
		} else if len(change.Replace) == 0 && broken(change.Prior) == nil && broken(change.Config) != nil {
			faults = append(faults, broken(change.Planned))
		}
	}
	return errors.Join(faults...)
}

// CheckInstance refuses the settings of an instance that exclude or need each other.
func CheckInstance(change *lifecycle.Change) error {
	return check(change, oneBootSource, oneKeyPerDisk, restartable, movable, fewAccessConfigs, guardedAddress, namedReservation)
}

// CheckReservation refuses projects on a reservation that is not shared.
func CheckReservation(change *lifecycle.Change) error {
	return check(change, func(attrs mapping.Object) error {
		share := mapping.First(attrs["share_settings"])
		if share["share_type"] == "LOCAL" && (isSet(share["project_map"]) || isSet(share["projects"])) {
			return errors.New(`share_settings names projects, so its share_type must be "SPECIFIC_PROJECTS"`)
		}
		return nil
	})
}

// isSet reports whether a value holds anything that is known and not empty.
func isSet(v any) bool {
	set := false
	mapping.Leaves(mapping.Known(v), func(leaf any) { set = set || !mapping.IsEmpty(leaf) })
	return set
}

func oneBootSource(attrs mapping.Object) error {
	if disk := mapping.First(attrs["boot_disk"]); isSet(disk["source"]) && isSet(disk["initialize_params"]) {
		return errors.New("boot_disk has both source and initialize_params; use an existing disk or make a new one")
	}
	return nil
}

func disksOf(attrs mapping.Object) []mapping.Object {
	return slices.Concat(objects(attrs["boot_disk"]), objects(attrs["attached_disk"]))
}

func oneKeyPerDisk(attrs mapping.Object) error {
	for _, disk := range disksOf(attrs) {
		keys := []string{"disk_encryption_key_raw", "disk_encryption_key_rsa", "kms_key_self_link"}
		keys = slices.DeleteFunc(keys, func(name string) bool { return !isSet(disk[name]) })
		if len(keys) > 1 {
			return fmt.Errorf("a disk has both %s and %s; set only one", keys[0], keys[1])
		}
	}
	return nil
}

func restartable(attrs mapping.Object) error {
	if scheduling := mapping.First(attrs["scheduling"]); scheduling["preemptible"] == true && scheduling["automatic_restart"] == true {
		return errors.New("a preemptible instance cannot restart by itself; set scheduling.automatic_restart = false")
	}
	return nil
}

func movable(attrs mapping.Object) error {
	scheduling := mapping.First(attrs["scheduling"])
	hasGPUs := slices.ContainsFunc(objects(attrs["guest_accelerator"]), func(gpu mapping.Object) bool { return isSet(gpu["count"]) })
	if scheduling["on_host_maintenance"] == "MIGRATE" && (hasGPUs || scheduling["preemptible"] == true) {
		return errors.New(`an instance that is preemptible or has GPUs cannot move; set scheduling.on_host_maintenance = "TERMINATE"`)
	}
	return nil
}

func fewAccessConfigs(attrs mapping.Object) error {
	for i, nic := range objects(attrs["network_interface"]) {
		for _, name := range []string{"access_config", "ipv6_access_config"} {
			if len(mapping.Items(nic[name])) > 1 {
				return fmt.Errorf("network_interface.%d can have only one %s", i, name)
			}
		}
	}
	return nil
}

func guardedAddress(attrs mapping.Object) error {
	for i, nic := range objects(attrs["network_interface"]) {
		if isSet(nic["security_policy"]) && mapping.IsEmpty(nic["access_config"]) && mapping.IsEmpty(nic["ipv6_access_config"]) {
			return fmt.Errorf("network_interface.%d has a security_policy, which needs an access_config or an ipv6_access_config", i)
		}
	}
	return nil
}

func namedReservation(attrs mapping.Object) error {
	if affinity := mapping.First(attrs["reservation_affinity"]); affinity["type"] == "SPECIFIC_RESERVATION" && mapping.IsEmpty(affinity["specific_reservation"]) {
		return errors.New("reservation_affinity has the type SPECIFIC_RESERVATION, which needs a specific_reservation block")
	}
	return nil
}

// CheckImportedKeys refuses a key that an imported disk does not have. State would take it, and the
// instance could not be started with it. A disk shows only the hash of its key.
func CheckImportedKeys(change *lifecycle.Change) error {
	if !change.Imported() || len(change.Replace) > 0 {
		return nil
	}
	for _, want := range disksOf(change.Planned) {
		for _, have := range disksOf(change.Prior) {
			if have["source"] == want["source"] && !hasKey(mapping.Text(have["disk_encryption_key_sha256"]), want) {
				return fmt.Errorf("the imported disk %s is not encrypted with the key that is configured for it; write the disk's own key, "+
					"or none, or run terraform taint to get a new instance", mapping.LastSegment(mapping.Text(have["source"])))
			}
		}
	}
	return nil
}

// hasKey reports whether a disk whose key has a hash may have the key that a block gives it. Only
// Google can unwrap an RSA-wrapped one.
func hasKey(hash string, block mapping.Object) bool {
	if raw := mapping.Text(block["disk_encryption_key_raw"]); raw != "" {
		key, _ := base64.StdEncoding.DecodeString(raw) // a malformed key matches no hash
		sum := sha256.Sum256(key)
		return hash == base64.StdEncoding.EncodeToString(sum[:])
	}
	return hash != "" || !isSet(block["disk_encryption_key_rsa"])
}
