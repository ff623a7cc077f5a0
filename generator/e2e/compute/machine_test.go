package compute

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// These tests are about a machine that is not as state has it.

func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestChangesAfterThePlan(t *testing.T) {
	w := newWorld(t)
	const medium, wantRunning = `machine_type = "e2-medium";`, `desired_status = "RUNNING";`
	sized := func(size string) string { return newDisk(`image = "i"; size = ` + size) }
	w.Config(instance("detached", `attached_disk { source = "a" }; resource_policies = ["p"]`), instance("stopped", mayStop),
		instance("wanted", mayStop+wantRunning), instance("started", ""), instance("grown", sized("20"))).Apply()
	w.edit("started", func(vm fake.Object) { vm["status"] = "TERMINATED" })
	w.Config(instance("detached", ""), instance("stopped", mayStop+medium),
		instance("wanted", mayStop+wantRunning+medium), instance("started", medium), instance("grown", sized("30"))).Plan()

	w.edit("detached", func(vm fake.Object) { vm["disks"], vm["resourcePolicies"] = fake.Items(vm, "disks")[:1], nil })
	for name, status := range map[string]string{"stopped": "TERMINATED", "wanted": "TERMINATED", "started": "RUNNING"} {
		w.edit(name, func(vm fake.Object) { vm["status"] = status })
	}
	w.server.Edit(func(store fake.Store) { store[key("disks", "grown")]["sizeGb"] = "50" })
	w.writes()
	w.Fails("set allow_stopping_for_update = true", "apply", terraform.PlanFile)
	w.wantWrites(map[string][]string{"stopped": {setType("e2-medium")}, "wanted": {setType("e2-medium"), "start"}})
	w.wantActions(map[string]string{"detached": "no-op", "stopped": "no-op", "wanted": "no-op", "started": "update", "grown": "no-op"})
}

func TestDriftThatCannotBeUndone(t *testing.T) {
	w := newWorld(t)
	config := func(more string) string {
		return instance("vm", more+`metadata_startup_script = "s";`+newDisk(`image = "i"; size = 20; provisioned_iops = 3000`)+nic(`network_ip = "10.0.0.5"`))
	}
	w.Config(config("")).Apply()
	w.writes()
	w.server.Edit(func(store fake.Store) {
		disk, vm := store[key("disks", "vm")], store[key("instances", "vm")]
		disk["sizeGb"], disk["provisionedIops"] = "50", "9000"
		fake.Children(vm, "networkInterfaces")[0]["networkIP"] = "10.0.0.6"
		fake.Children(vm, "metadata.items")[0]["value"] = "edited"
		vm["networkInterfaces"] = append(fake.Items(vm, "networkInterfaces"), fake.Object{"name": "nic0.2", "vlan": 2})
	})
	plan := w.Plan()
	if warning := "boot_disk.initialize_params.size of " + zone + "/instances/vm differs"; !plan.Empty() || !strings.Contains(unwrapped(plan.Text), warning) {
		t.Fatalf("the plan should be empty, and warn:\n%s", plan.Text)
	}
	w.Config(config(`tags = ["a"];`)).Apply()
	w.wantWrites(map[string][]string{"vm": {"setTags {items:[a]}"}})
	w.WantEmpty()
}

func TestImportedMachines(t *testing.T) {
	w := newWorld(t)
	keyed := func(disk, key string) string {
		return fmt.Sprintf(`boot_disk { source = %q; disk_encryption_key_raw = %q }`, disk, key)
	}
	w.Config(instance("plain", ""), instance("locked", keyed("b", rawKey)), instance("rich", noReservation+
		`;machine_type = "n1-standard-4"; min_cpu_platform = "Intel Skylake"; guest_accelerator { type = "nvidia-tesla-t4"; count = 1 };`+
		newDisk(`image = "i"; size = 50`))).Apply()
	w.edit("plain", func(vm fake.Object) { vm["status"] = "TERMINATED" })

	for name, body := range map[string]string{"plain": keyed("boot-1", rawKey), "locked": keyed("b", "AQ"+rawKey[2:])} {
		w.Forget()
		w.Config(instance(name, body), fmt.Sprintf(`import { to = %s; id = "%s/instances/%s" }`, vm(name), zone, name))
		w.Fails("is not encrypted with the key that is configured for it", "plan")
	}

	rich := mayStop + `machine_type = "n1-standard-4"; boot_disk { interface = "NVME"; initialize_params { size = 20 } };`
	const ignoring = `lifecycle { ignore_changes = [guest_accelerator, min_cpu_platform, reservation_affinity] }`
	locked := instance("locked", keyed("b", rawKey))
	w.writes()
	w.reimport(instances, []string{locked, instance("rich", rich+ignoring)}, "locked", "rich")
	w.Apply()
	w.wantWrites(nil)
	w.Config(locked, instance("rich", rich)).WantEmpty()
}

// HashiCorp's provider lets all of these differ from the configuration.
func TestWhatAnotherProviderLetDiffer(t *testing.T) {
	w := newWorld(t)
	config := func(network, disk, bus, template string) []string {
		return []string{
			instance("vm", mayStop+nic(`network = "`+network+`"`)+`attached_disk { source = "`+disk+`" }; scratch_disk { interface = "`+bus+`" }`),
			reservations.write("r", `specific_reservation { count = 1; source_instance_template = "`+template+`" }
				share_settings { share_type = "SPECIFIC_PROJECTS"; project_map { id = "1"; project_id = "1" } }`),
			fmt.Sprintf(`import { to = google_compute_reservation.r; id = "%s/reservations/r" }`, zone),
		}
	}
	w.Config(config("projects/host/global/networks/n", "regions/us-central1/disks/d", "SCSI", "a")[:2]...).Apply()
	w.writes()
	w.reimport(instances, config("n", "d", "NVME", "b"), "vm")
	w.Apply()
	w.server.Edit(func(store fake.Store) {
		fake.Child(store[key("reservations", "r")], "shareSettings.projectMap")["2"] = fake.Object{"projectId": "2"}
	})
	if out := unwrapped(w.Apply()); !strings.Contains(out, "scratch_disk.0.interface of") {
		t.Errorf("the apply should warn of what it leaves:\n%s", out)
	}
	w.wantWrites(nil)
}

func TestProjectOfABareSubnetwork(t *testing.T) {
	w := newWorld(t)
	w.server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if strings.HasSuffix(req.Path, region+"/subnetworks/own") {
			return fake.Error(http.StatusNotFound, "notFound", "no such subnetwork")
		}
		return next()
	})
	w.Config(instance("vm", `project = "app";`+nic(`subnetwork = "shared"`)+nic(`subnetwork = "own"`))).Apply()
	rig.Has(t, "state", w.State()[vm("vm")].Attributes, at{
		"network_interface.0.subnetwork_project": "demo", "network_interface.1.subnetwork_project": "app",
	})
	w.WantEmpty()
}

func TestBootDiskWithNoSource(t *testing.T) {
	w := newWorld(t)
	w.Config(instance("vm", newDisk(`image = "i"`))).Apply()
	w.edit("vm", func(vm fake.Object) { delete(fake.Children(vm, "disks")[0], "source") })
	w.WantEmpty()
}

func TestPutSendsWhatTheAPITakes(t *testing.T) {
	t.Parallel()
	server, tf := rig.Google(t, rig.Repo(), "google-beta", "compute", "beta")
	server.Mount(compute.Name, &compute.API{ShowDiskParams: true})
	w := &world{Terraform: tf, t: t, server: server}
	w.Config(instance("vm", `provider = google-beta`)).Apply()
	w.edit("vm", func(vm fake.Object) {
		vm["partnerMetadata"] = fake.Object{"agent": fake.Object{"entries": fake.Object{"on": "yes"}}}
	})
	w.Config(instance("vm", `provider = google-beta; description = "new"`)).Apply()
	rig.Has(t, "the instance", server.Get(key("instances", "vm")), at{"description": "new", "partnerMetadata.agent.entries.on": "yes"})
}

func TestConflictsFailThePlan(t *testing.T) {
	w := newWorld(t)
	faults := map[string]string{
		`boot_disk { source = "d"; initialize_params { image = "i" } }`:                             "both source and initialize_params",
		`attached_disk { source = "d"; disk_encryption_key_raw = "KEY="; kms_key_self_link = "b" }`: "both disk_encryption_key_raw and kms_key_self_link",
		schedule(`preemptible = true`): "set scheduling.automatic_restart = false",
		`guest_accelerator { type = "t"; count = 1 };` + schedule(`on_host_maintenance = "MIGRATE"`): "cannot move",
		nic(`access_config {}; access_config {}`):                                                    "only one access_config",
		nic(`security_policy = "p"`):                                                                 "needs an access_config",
		`reservation_affinity { type = "SPECIFIC_RESERVATION" }`:                                     "needs a specific_reservation",
	}
	config := []string{reservations.write("r", strings.Replace(shared("a"), "SPECIFIC_PROJECTS", "LOCAL", 1))}
	for body := range faults {
		config = append(config, instance(fmt.Sprint("vm", len(config)), body))
	}
	out := unwrapped(w.Config(config...).Fails("share_settings names projects", "plan"))
	for _, want := range faults {
		if !strings.Contains(out, want) {
			t.Errorf("the errors lack %q:\n%s", want, out)
		}
	}
}
