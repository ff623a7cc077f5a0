package compute

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

const (
	instanceKind = "compute#instance"

	running    = "RUNNING"
	terminated = "TERMINATED"
	suspended  = "SUSPENDED"
)

func insertInstance(c *call, vm fake.Object) *fake.Response {
	dropEmpty(vm)
	delete(vm, "params")
	maps.Copy(vm, fake.Object{
		"kind": instanceKind, "status": running, "startRestricted": false, "satisfiesPzi": false,
		"lastStartTimestamp": timestamp, "shieldedInstanceIntegrityPolicy": fake.Object{"updateAutoLearnPolicy": true},
	})
	fake.Fill(vm, fake.Object{"deletionProtection": false})
	fake.Fill(fake.Ensure(vm, "shieldedInstanceConfig"), fake.Object{"enableSecureBoot": false, "enableVtpm": true, "enableIntegrityMonitoring": true})
	nics, disks := fake.Children(vm, "networkInterfaces"), fake.Children(vm, "disks")
	switch {
	case fake.Text(vm, "machineType") == "":
		return invalid("resource.machineType", "", "A machine type is required.")
	case len(nics) == 0:
		return invalid("resource.networkInterfaces", "", "At least one network interface is required.")
	case len(disks) == 0 || disks[0]["boot"] != true:
		return invalid("resource.disks", "", "The first disk must be the boot disk.")
	}
	refusals := []*fake.Response{c.settle(vm)}
	for i, nic := range nics {
		nic["name"] = fmt.Sprint("nic", i)
		refusals = append(refusals, c.connect(nic))
	}
	delete(vm, "disks")
	for _, disk := range disks {
		refusals = append(refusals, c.attach(vm, disk))
	}
	c.includeHardware(vm)
	return cmp.Or(refusals...)
}

// settle checks an instance after a write, and adds and respells what the server does.
func (c *call) settle(vm fake.Object) *fake.Response {
	dropEmpty(vm)
	if len(fake.Child(vm, "labels")) == 0 {
		delete(vm, "labels")
	}
	if strings.EqualFold(fake.Text(vm, "minCpuPlatform"), "Automatic") || fake.Text(vm, "minCpuPlatform") == "" {
		delete(vm, "minCpuPlatform")
	}
	slices.SortFunc(fake.Items(fake.Child(vm, "tags"), "items"), func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	for _, account := range fake.Children(vm, "serviceAccounts") {
		if email := fake.Text(account, "email"); email == "default" || email == "" {
			account["email"] = defaultServiceAccount(c.project)
		}
		for _, scope := range fake.Items(account, "scopes") {
			if !strings.HasPrefix(fmt.Sprint(scope), "https://") {
				return invalid("resource.serviceAccounts.scopes", scope, "A scope is a URL.")
			}
		}
	}
	if hasGPUs(vm) {
		fake.Fill(fake.Ensure(vm, "scheduling"), fake.Object{"onHostMaintenance": "TERMINATE"})
	}
	refusals := []*fake.Response{
		c.link(vm, "machineType", "machineTypes"), c.link(vm, "resourcePolicies", "resourcePolicies"),
		settleScheduling(fake.Ensure(vm, "scheduling")), checkAffinity(fake.Child(vm, "reservationAffinity")), checkMetadata(fake.Child(vm, "metadata")),
	}
	refusals = append(refusals, settleMachine(vm))
	for _, accelerator := range fake.Children(vm, "guestAccelerators") {
		refusals = append(refusals, c.link(accelerator, "acceleratorType", "acceleratorTypes"))
	}
	return cmp.Or(refusals...)
}

func settleScheduling(scheduling fake.Object) *fake.Response {
	interruptible := scheduling["preemptible"] == true || scheduling["provisioningModel"] == "SPOT"
	if interruptible {
		fake.Fill(scheduling, fake.Object{"onHostMaintenance": "TERMINATE", "automaticRestart": false})
	}
	if scheduling["provisioningModel"] == "SPOT" {
		fake.Fill(scheduling, fake.Object{"instanceTerminationAction": "STOP"})
	}
	fake.Fill(scheduling, fake.Object{"onHostMaintenance": "MIGRATE", "automaticRestart": true, "preemptible": interruptible, "provisioningModel": "STANDARD"})
	for _, name := range []string{"maxRunDuration", "localSsdRecoveryTimeout", "preemptionNoticeDuration"} {
		quote(fake.Child(scheduling, name), "seconds")
	}
	quote(fake.Child(scheduling, "gracefulShutdown.maxDuration"), "seconds")
	if interruptible && scheduling["automaticRestart"] == true {
		return invalid("resource.scheduling.automaticRestart", true, "A preemptible instance cannot restart automatically.")
	}
	if interruptible && scheduling["onHostMaintenance"] == "MIGRATE" {
		return invalid("resource.scheduling.onHostMaintenance", "MIGRATE", "A preemptible instance can only terminate.")
	}
	return nil
}

func checkAffinity(affinity fake.Object) *fake.Response {
	specific := strings.HasPrefix(fake.Text(affinity, "consumeReservationType"), "SPECIFIC_")
	if specific != (fake.Text(affinity, "key") != "") || specific != (len(fake.Items(affinity, "values")) > 0) {
		return invalid("resource.reservationAffinity", affinity, "A key and values go with a specific reservation, and with nothing else.")
	}
	return nil
}

func checkMetadata(metadata fake.Object) *fake.Response {
	seen := map[string]bool{"": true}
	for _, item := range fake.Children(metadata, "items") {
		if seen[fake.Text(item, "key")] {
			return invalid("resource.metadata", item["key"], "Keys must be present and distinct.")
		}
		seen[fake.Text(item, "key")] = true
	}
	return nil
}

// present adds what is worked out on each read.
func (a *API) present(vm fake.Object) {
	vm["fingerprint"], vm["labelFingerprint"] = fingerprint(vm), fingerprint(vm["labels"])
	for _, name := range []string{"tags", "metadata"} {
		fake.Ensure(vm, name)["fingerprint"] = fingerprint(fake.Child(vm, name)["items"])
	}
	fake.Child(vm, "metadata")["kind"] = "compute#metadata"
	for _, nic := range fake.Children(vm, "networkInterfaces") {
		nic["fingerprint"] = fingerprint(nic)
	}
	if vm["cpuPlatform"] = "Unknown CPU Platform"; vm["status"] == running {
		vm["cpuPlatform"] = "Intel Haswell"
		if vm["minCpuPlatform"] != nil {
			vm["cpuPlatform"] = vm["minCpuPlatform"]
		}
	}
	if disks := fake.Children(vm, "disks"); a.ShowDiskParams && len(disks) > 0 {
		disks[0]["initializeParams"] = fake.Object{"architecture": "X86_64"}
	}
	const anyReservation = "ANY_RESERVATION"
	if a.ShowDefaultAffinity {
		fake.Fill(fake.Ensure(vm, "reservationAffinity"), fake.Object{"consumeReservationType": anyReservation})
	} else if a.HideDefaultAffinity && fake.Child(vm, "reservationAffinity")["consumeReservationType"] == anyReservation {
		delete(vm, "reservationAffinity")
	}
}

// replaceInstance is the PUT: what it leaves out of the fields that it may change is cleared.
func replaceInstance(c *call, vm fake.Object) *fake.Response {
	if refusal := checkFingerprint("instance", fake.Text(c.Body, "fingerprint"), vm); refusal != nil {
		return refusal
	}
	dropEmpty(c.Body)
	for _, name := range []string{"name", "machineType", "disks", "networkInterfaces"} {
		if c.Body[name] == nil {
			return invalid("resource."+name, "", "An update takes the whole instance.")
		}
	}
	// Magic Modules takes them out of each PUT since its commit 811c2eb350.
	for _, disk := range fake.Children(c.Body, "disks") {
		if disk["initializeParams"] != nil {
			return invalid("resource.disks", disk["source"], "A disk that exists cannot have initializeParams.")
		}
	}
	const features = "advancedMachineFeatures"
	if len(fake.Child(vm, features))+len(fake.Child(c.Body, features)) > 0 && !reflect.DeepEqual(vm[features], c.Body[features]) && vm["status"] != terminated {
		return stillRunning(c)
	}
	for _, name := range []string{"description", "canIpForward", "labels", "resourcePolicies", "partnerMetadata", features} {
		vm[name] = c.Body[name]
	}
	return c.settle(vm)
}

func deleteInstance(c *call, vm fake.Object) *fake.Response {
	if vm["deletionProtection"] == true {
		return invalid("resource.deletionProtection", true, "The instance is protected against deletion.")
	}
	for _, disk := range fake.Children(vm, "disks") {
		if disk["autoDelete"] == true {
			delete(c.store, key(pathOf(fake.Text(disk, "source"))))
		}
	}
	return nil
}

func stillRunning(c *call) *fake.Response {
	return fake.Error(http.StatusBadRequest, "badRequest", fmt.Sprintf("The instance '%s' must be stopped for this change.", c.path))
}
