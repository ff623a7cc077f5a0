package compute

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const (
	anyReservation = `reservation_affinity { type = "ANY_RESERVATION" }`
	noReservation  = `reservation_affinity { type = "NO_RESERVATION" }`
	oneReservation = `reservation_affinity { type = "SPECIFIC_RESERVATION"
		specific_reservation { key = "compute.googleapis.com/reservation-name"; values = ["r"] } }`
)

// refuse answers the first write with a verb by an error.
func (w *world) refuse(verb string, answer func(*fake.Request) *fake.Response) {
	done := false
	w.server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if req.Method != verb || done {
			return next()
		}
		done = true
		return answer(req)
	})
}

func TestNoAffinityIsAnyReservation(t *testing.T) {
	w := newWorld(t)
	before := []string{instance("unset", ""), instance("any", anyReservation), instance("none", noReservation), instance("one", oneReservation)}
	w.Config(before...).Apply()
	rig.Has(t, "the specific affinity", w.server.Get(key("instances", "one")), at{
		"reservationAffinity.consumeReservationType": "SPECIFIC_RESERVATION", "reservationAffinity.values.0": "r", "reservationAffinity.specificReservation": "",
	})
	for _, shown := range []bool{true, false} {
		w.server.Edit(func(fake.Store) { w.api.ShowDefaultAffinity, w.api.HideDefaultAffinity = shown, !shown })
		w.Config(before...).WantEmpty()
		w.Config(instance("unset", anyReservation), instance("any", ""), instance("none", ""), instance("one", "")).
			wantActions(map[string]string{"unset": "no-op", "any": "no-op", "none": "replace", "one": "replace"})
	}
}

// earlierProvider builds a provider whose instance has neither reservation_affinity nor
// force_attach, and whose google_compute_naive is the shipped instance without the keys that allow for the
// server's affinity.
func earlierProvider(t *testing.T) string {
	root := rig.CopyRepo(t)
	definition, err := os.ReadFile(filepath.Join(root, "products/compute/Instance.yaml"))
	rig.Must(t, err)
	const naive = "products/compute/Naive.yaml"
	rig.Must(t, os.WriteFile(filepath.Join(root, naive), definition, 0o600))
	rig.Replace(t, root, naive, "name: Instance\n", "name: Naive\n")
	rig.Replace(t, root, naive, "    default_from_api: true\n    clear_on_removal: true\n    server_default:\n      type: ANY_RESERVATION\n", "")
	rig.Replace(t, root, naive, "  post_create: AfterInsert\n", "")
	rig.Replace(t, root, "products/compute/Instance.yaml", "name: reservationAffinity\n", "name: reservationAffinity\n    exclude: true\n")
	rig.Replace(t, root, "products/compute/Instance.yaml", "name: forceAttach\n", "name: forceAttach\n          exclude: true\n")
	rig.Replace(t, root, "products/compute/groups/boot_disk.yaml", "name: forceAttach\n", "name: forceAttach\n    exclude: true\n")
	return rig.Provider(t, root, downstream)
}

func TestNewFieldsReplaceNothing(t *testing.T) {
	w := newWorld(t)
	w.api.ShowDefaultAffinity = true
	shipped := w.Providers["google"]
	w.Providers["google"] = earlierProvider(t)
	const data1 = `attached_disk { source = "data-1" };`
	config := instance("vm", data1)

	// The negative control: without those keys, the server's block plans a replacement.
	w.Config(config, strings.Replace(instance("naive", ""), "_instance", "_naive", 1)).Apply()
	w.Want("google_compute_naive.naive", "replace")
	w.Config(config).Apply()

	w.Providers["google"] = shipped
	w.WantEmpty()
	w.WantEmpty("-refresh=false")
	w.Config(instance("vm", `attached_disk { source = "data-1"; force_attach = false };`+anyReservation)).WantEmpty()

	w.writes()
	const data2 = `attached_disk { source = "data-2" }`
	w.Config(instance("vm", data1+data2)).Apply()
	w.wantWrites(map[string][]string{"vm": {"attachDisk {boot:false,forceAttach:false,mode:READ_WRITE,source:" + zone + "/disks/data-2,type:PERSISTENT}"}})
	w.Config(instance("vm", `attached_disk { source = "data-1"; force_attach = true };`+data2)).Want(vm("vm"), "replace")
}

func TestAliasOrderAndLinkSpellings(t *testing.T) {
	aliases := func(a, b string) string {
		return nic(`subnetwork = "sub-1"; alias_ip_range { ip_cidr_range = "10.0.0.` + a + `/32" }; alias_ip_range { ip_cidr_range = "10.0.0.` + b + `/32" }`)
	}
	on := func(network, address string) string {
		return mayStop + nic(`network = "`+network+`"; network_ip = "10.128.0.`+address+`"`)
	}
	const path = "projects/demo/global/networks/default"
	newWorld(t).play(instances, map[string][]step{
		"aliases": {
			create(aliases("30", "20")).
				inState(at{"network_interface.alias_ip_range.0.ip_cidr_range": "10.0.0.30/32"}).
				onServer(at{"networkInterfaces.aliasIpRanges.0.ipCidrRange": "10.0.0.20/32"}),
			same(aliases("20", "30")),
			update(aliases("40", "30"),
				onNIC+"{aliasIpRanges:[{ipCidrRange:10.0.0.30/32}]}", onNIC+"{aliasIpRanges:[{ipCidrRange:10.0.0.40/32},{ipCidrRange:10.0.0.30/32}]}"),
		},
		"path":    {create(on("default", "5")), same(on(path, "5")), same(on(link+path, "5"))},
		"address": {create(on("default", "5")), replace(on("default", "6")).onServer(at{"networkInterfaces.networkIP": "10.128.0.6"})},
		"project": {
			create(on("default", "5")),
			update(on("projects/other/global/networks/default", "5"), paused(onNIC+"{network:projects/other/global/networks/default,networkIP:10.128.0.5}")...),
		},
	})
}

func TestRefusedUpdateStaysPending(t *testing.T) {
	w := newWorld(t)
	config := func(stage, value string) string {
		return instance("vm", `labels = { stage = "`+stage+`" }; params { resource_manager_tags = { "tagKeys/100" = "tagValues/`+value+`" } }`)
	}
	const tag = "params.resource_manager_tags.tagKeys/100"
	w.Config(config("one", "1")).Apply()
	w.refuse(http.MethodPut, func(*fake.Request) *fake.Response {
		return fake.Error(http.StatusForbidden, "forbidden", "no tags for you")
	})
	w.Config(config("two", "2")).Fails("no tags for you", "apply", "-auto-approve")
	rig.Has(t, "state", w.State()[vm("vm")].Attributes, at{tag: "tagValues/1", "labels.stage": "two"})

	w.server.Requests()
	w.Apply()
	writes := w.server.Writes()
	if len(writes) != 1 {
		t.Fatalf("the second apply should send only the tags, but sent %d writes", len(writes))
	}
	rig.Has(t, "the update", writes[0].Body, at{"params.resourceManagerTags.tagKeys/100": "tagValues/2", "labels.stage": "two"})
	w.WantEmpty()
}

func TestImportedStartupScript(t *testing.T) {
	w := newWorld(t)
	config := func(script string) []string {
		return []string{instance("key", `metadata = { startup-script = "`+script+`" }`), instance("attribute", `metadata_startup_script = "`+script+`"`)}
	}
	w.server.Edit(func(store fake.Store) {
		for _, name := range []string{"key", "attribute"} {
			store[key("instances", name)] = fake.Object{
				"kind": "compute#instance", "name": name, "status": "RUNNING", "machineType": link + zone + "/machineTypes/e2-small",
				"disks":             []any{fake.Object{"boot": true, "autoDelete": true, "source": link + zone + "/disks/boot-1"}},
				"networkInterfaces": []any{fake.Object{"name": "nic0", "network": link + "projects/demo/global/networks/default"}},
				"metadata":          fake.Object{"items": []any{fake.Object{"key": "startup-script", "value": "echo ready"}}},
			}
		}
	})
	plan := w.reimport(instances, config("echo ready"), "key", "attribute")
	if plan.Action(vm("key")) != "no-op" || plan.Action(vm("attribute")) != "update" {
		t.Fatalf("an import should change nothing but state:\n%s", plan.Text)
	}
	w.Apply()
	w.wantWrites(nil)
	w.Config(config("echo ready")...).WantEmpty()

	w.Config(config("echo again")...).Apply()
	w.wantWrites(map[string][]string{"key": {"setMetadata {items:[{key:startup-script,value:echo again}]}"}, "attribute": {"DELETE", "create"}})
}

func TestDiskKeyStaysSecret(t *testing.T) {
	w := newWorld(t, "TF_LOG=DEBUG", "TF_VAR_key="+rawKey)
	config := func(machine string) string {
		return `variable "key" { type = string };` +
			instance("vm", mayStop+`machine_type = "`+machine+`"; boot_disk { source = "boot-1"; disk_encryption_key_raw = var.key }`)
	}
	w.refuse(http.MethodPost, func(req *fake.Request) *fake.Response {
		return fake.Error(http.StatusBadRequest, "invalid", "cannot use "+mapping.Text(mapping.Dig(req.Body, "disks.diskEncryptionKey.rawKey")))
	})
	output := w.Config(config("e2-small")).Fails("cannot use", "apply", "-auto-approve") + w.Apply()
	rig.Has(t, "the create", w.server.Writes()[1].Body, at{"disks.diskEncryptionKey.rawKey": rawKey})
	w.WantEmpty()

	// Such a disk needs its key again at each start.
	output += w.Config(config("e2-medium")).Apply()
	rig.Has(t, "the instance", w.server.Get(key("instances", "vm")), at{"status": "RUNNING"})
	if !strings.Contains(output, "/startWithEncryptionKey") || strings.Contains(output, rawKey) {
		t.Errorf("the output should hold the provider's log, and not the key:\n%s", output)
	}
}

func TestStoppingNeedsPermissionAndEndsInAStart(t *testing.T) {
	w := newWorld(t)
	w.api.FailWith, w.api.Polls = "the zone is full", 1
	w.Config(instance("vm", "")).Fails("the zone is full", "apply", "-auto-approve")
	w.server.Edit(func(fake.Store) { w.api.FailWith, w.api.Polls = "", 0 })
	w.Apply()
	w.wantWrites(map[string][]string{"vm": {"create", "create"}})

	const advice = "set allow_stopping_for_update = true"
	w.Config(instance("vm", `labels = { a = "1" };`+nic(`network = "projects/other/global/networks/default"`)))
	if plan := w.Want(vm("vm"), "update"); !strings.Contains(strings.Join(strings.Fields(plan.Text), " "), advice) {
		t.Errorf("the plan should warn:\n%s", plan.Text)
	}
	w.Fails(advice, "apply", "-auto-approve")
	w.wantWrites(nil)

	w.refuse(http.MethodPatch, func(*fake.Request) *fake.Response { return fake.Error(http.StatusBadRequest, "invalid", "no display") })
	w.Config(instance("vm", mayStop+`machine_type = "e2-medium"; enable_display = true`)).Fails("no display", "apply", "-auto-approve")
	w.wantWrites(map[string][]string{"vm": paused("setMachineType {machineType:"+zone+"/machineTypes/e2-medium}", "updateDisplayDevice {enableDisplay:true}")})
	rig.Has(t, "state", w.State()[vm("vm")].Attributes, at{"machine_type": "e2-medium", "enable_display": "", "current_status": "RUNNING"})
}

func TestOthersWriteToo(t *testing.T) {
	w := newWorld(t)
	w.Config(instance("vm", `labels = { a = "1" }; tags = ["web"]`)).Apply()
	w.writes()
	w.edit("vm", func(vm fake.Object) {
		vm["tags"], mapping.AsObject(vm["labels"])["theirs"] = fake.Object{"items": []any{"ssh"}}, "x"
	})

	// Someone changes the metadata between the provider's read and its write, and one answer is lost.
	raced, lost := false, false
	w.server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		switch {
		case strings.HasSuffix(req.Path, "/setMetadata") && !raced:
			raced, req.Body["fingerprint"] = true, "stale"
		case strings.HasSuffix(req.Path, "/attachDisk") && !lost:
			lost = true
			next()
			return fake.Error(http.StatusBadGateway, "backendError", "lost")
		}
		return next()
	})
	w.Config(instance("vm", `labels = { a = "2" }; tags = ["web"]; metadata = { k = "v" }; attached_disk { source = "d" }`),
		`data "google_compute_instance" "vm" { name = google_compute_instance.vm.name }`).Apply()
	const setMetadata, attach = "setMetadata {items:[{key:k,value:v}]}", "attachDisk {boot:false,forceAttach:false,mode:READ_WRITE,source:" + zone + "/disks/d,type:PERSISTENT}"
	w.wantWrites(map[string][]string{"vm": {"setLabels {labels:{a:2," + attribution + ",theirs:x}}", setMetadata, setMetadata, "setTags {items:[web]}", attach, attach}})
	rig.Has(t, "the data source", w.State()["data."+vm("vm")].Attributes, at{
		"id": zone + "/instances/vm", "machine_type": "e2-small", "labels.theirs": "x", "metadata.k": "v",
		"attached_disk.0.device_name": "persistent-disk-1", "attached_disk.1": "", "boot_disk.initialize_params.size": "10",
	})
}
