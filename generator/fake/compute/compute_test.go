package compute_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
)

const (
	zone    = "projects/demo/zones/us-central1-a"
	link    = "https://www.googleapis.com/compute/v1/"
	minimal = `{"name": "vm", "machineType": "zones/us-central1-a/machineTypes/e2-small", "params": {"resourceManagerTags": {"k": "v"}},
		"disks": [{"boot": true, "autoDelete": true, "initializeParams": {"sourceImage": "projects/debian-cloud/global/images/family/debian-12"}}],
		"networkInterfaces": [{"network": "default", "aliasIpRanges": [{"ipCidrRange": "10.0.0.30/32"}, {"ipCidrRange": "10.0.0.20/32"}]}]}`
)

type client struct {
	*testing.T
	*compute.API
	server  *fake.Server
	version string
}

func newClient(t *testing.T) *client {
	c := &client{t, compute.New(), fake.NewServer(), "v1"}
	c.server.Mount(compute.Name, c.API)
	return c
}

func withInstance(t *testing.T) *client {
	c := newClient(t)
	c.send(200, "POST instances", minimal)
	return c
}

// send makes a request, given as a verb and a path in the zone, and checks its status.
func (c *client) send(status int, request, body string, args ...any) (answer any) {
	c.Helper()
	verb, path, _ := strings.Cut(request, " ")
	w := httptest.NewRecorder()
	c.server.ServeHTTP(w, httptest.NewRequest(verb, "/compute/"+c.version+"/"+zone+"/"+path, strings.NewReader(fmt.Sprintf(body, args...))))
	if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil || w.Code != status {
		c.Fatalf("%s: got %d %s, want %d", request, w.Code, w.Body, status)
	}
	return answer
}

// read returns the value at a dotted path in an object.
func (c *client) read(object, path string) any {
	c.Helper()
	return at(c.send(http.StatusOK, "GET "+object, ""), path)
}

func at(value any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		items, _ := value.([]any)
		if i, err := strconv.Atoi(step); err == nil && i < len(items) {
			value = items[i]
		} else {
			value = object[step]
		}
	}
	return value
}

func (c *client) want(object string, want map[string]any) {
	c.Helper()
	got := map[string]any{}
	for path := range want {
		got[path] = c.read(object, path)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		c.Errorf("%s (-want +got):\n%s", object, diff)
	}
}

func TestInsertAddsAndRespells(t *testing.T) {
	c := withInstance(t)
	c.want("instances/vm", map[string]any{
		"status": "RUNNING", "params": nil, "reservationAffinity": nil, "deletionProtection": false,
		"machineType": link + zone + "/machineTypes/e2-small", "scheduling.onHostMaintenance": "MIGRATE",
		"disks.0.source": link + zone + "/disks/vm", "disks.0.initializeParams": nil, "disks.0.deviceName": "persistent-disk-0",
		"networkInterfaces.0.name": "nic0", "networkInterfaces.0.aliasIpRanges.0.ipCidrRange": "10.0.0.20/32",
		"networkInterfaces.0.subnetwork": link + "projects/demo/regions/us-central1/subnetworks/default",
	})
	c.want("disks/vm", map[string]any{"sizeGb": "10", "sourceImage": link + "projects/debian-cloud/global/images/debian-12-bookworm-v20240415"})
	c.send(409, "POST instances", minimal)
	c.version, c.ShowDefaultAffinity = "beta", true
	c.want("instances/vm", map[string]any{
		"zone": "https://www.googleapis.com/compute/beta/" + zone, "reservationAffinity.consumeReservationType": "ANY_RESERVATION",
	})
	c.send(200, "DELETE instances/vm", "")
	c.send(404, "GET instances/vm", "")
	c.send(200, "POST instances", minimal)
}

func TestRefusedInsertLeavesNothing(t *testing.T) {
	c := newClient(t)
	c.send(400, "POST instances", "%s", strings.Replace(minimal, "zones/us-central1-a/machineTypes/", "", 1))
	c.want("disks", map[string]any{"items": nil})
	c.want("instances", map[string]any{"items": nil})
}

func TestFingerprintsAreIndependent(t *testing.T) {
	c := withInstance(t)
	vm := c.send(200, "GET instances/vm", "")
	for _, status := range []int{200, 412} {
		c.send(status, "POST instances/vm/setLabels", `{"labels": {"a": "b"}, "labelFingerprint": %q}`, at(vm, "labelFingerprint"))
		c.send(status, "POST instances/vm/setTags", `{"items": ["b", "a"], "fingerprint": %q}`, at(vm, "tags.fingerprint"))
		c.send(status, "POST instances/vm/setMetadata", `{"items": [{"key": "k"}], "fingerprint": %q}`, at(vm, "metadata.fingerprint"))
	}
	c.send(412, "PUT instances/vm", `{"fingerprint": %q}`, at(vm, "fingerprint"))
	c.want("instances/vm", map[string]any{"labels.a": "b", "tags.items": []any{"a", "b"}, "metadata.items.0.key": "k"})
}

func TestSomeCallsNeedAStoppedInstance(t *testing.T) {
	c := withInstance(t)
	for _, status := range []int{400, 200} {
		c.send(status, "POST instances/vm/setMachineType", `{"machineType": "zones/us-central1-a/machineTypes/e2-medium"}`)
		c.send(status, "POST instances/vm/setServiceAccount", `{"email": "default"}`)
		c.send(status, "PATCH instances/vm/updateShieldedInstanceConfig", `{"enableVtpm": false}`)
		c.send(status, "POST instances/vm/setScheduling", `{"nodeAffinities": [{"key": "k"}]}`)
		c.send(200, "POST instances/vm/stop", "")
	}
	c.want("instances/vm", map[string]any{
		"status": "TERMINATED", "shieldedInstanceConfig.enableVtpm": false, "shieldedInstanceConfig.enableIntegrityMonitoring": true,
		"serviceAccounts.0.email": compute.ProjectNumber("demo") + "-compute@developer.gserviceaccount.com",
	})
}

func TestInterfaceUpdates(t *testing.T) {
	c := withInstance(t)
	update := func(status int, members string) {
		t.Helper()
		c.send(status, "PATCH instances/vm/updateNetworkInterface?networkInterface=nic0", `{%s, "fingerprint": %q}`,
			members, c.read("instances/vm", "networkInterfaces.0.fingerprint"))
	}
	const swapped = `"aliasIpRanges": [{"ipCidrRange": "10.0.0.30/32"}, {"ipCidrRange": "10.0.0.40/32"}]`
	update(400, swapped)
	update(200, `"aliasIpRanges": [{"ipCidrRange": "10.0.0.30/32"}]`)
	update(200, swapped)
	update(400, `"networkIP": "10.0.0.9"`)
	update(400, `"networkIP": "10.0.0.9", "subnetwork": "other"`)
	c.send(200, "POST instances/vm/stop", "")
	update(200, `"networkIP": "10.0.0.9", "subnetwork": "other"`)
	c.send(200, "POST instances/vm/addAccessConfig?networkInterface=nic0", "{}")
	c.send(400, "POST instances/vm/addAccessConfig?networkInterface=nic0", "{}")
	c.want("instances/vm", map[string]any{"networkInterfaces.0.networkIP": "10.0.0.9", "networkInterfaces.0.accessConfigs.0.networkTier": "PREMIUM"})
	c.send(400, "POST instances/vm/deleteAccessConfig?networkInterface=nic0&accessConfig=other", "")
	c.send(200, "POST instances/vm/deleteAccessConfig?networkInterface=nic0&accessConfig=external-nat", "")
}

func TestEncryptedDisk(t *testing.T) {
	c := withInstance(t)
	const disk = `{"source": "zones/us-central1-a/disks/data", "diskEncryptionKey": {"rawKey": "YWJj"}}`
	c.send(200, "POST instances/vm/attachDisk", disk)
	c.send(400, "POST instances/vm/attachDisk", disk)
	c.want("instances/vm", map[string]any{"disks.1.diskEncryptionKey": map[string]any{"sha256": "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0="}})
	c.send(200, "POST instances/vm/stop", "")
	c.send(400, "POST instances/vm/start", "")
	c.send(200, "POST instances/vm/startWithEncryptionKey", `{"disks": [%s]}`, disk)
	c.send(200, "POST instances/vm/detachDisk?deviceName=persistent-disk-1", "")
	c.want("instances/vm", map[string]any{"disks.1": nil})
}

func TestOperations(t *testing.T) {
	c := newClient(t)
	c.Polls, c.FailWith = 1, "no room"
	operation := "operations/" + at(c.send(200, "POST instances", minimal), "name").(string)
	c.want(operation, map[string]any{"status": "RUNNING"})
	c.want(operation, map[string]any{"status": "DONE", "error.errors.0.message": "no room"})
	c.send(404, "GET instances/vm", "")

	c.FailWith = ""
	c.send(400, "POST instances?requestId=00000000-0000-0000-0000-000000000000", minimal)
	const request = "POST instances?requestId=5f0c8f5e-7d0e-4c57-9d0a-2b6f6f1a9c11"
	if a, b := at(c.send(200, request, minimal), "name"), at(c.send(200, request, minimal), "name"); a != b {
		t.Errorf("a repeated request started %s after %s", b, a)
	}
}

func TestReservation(t *testing.T) {
	c := newClient(t)
	c.NumberProjects = true
	c.send(200, "POST reservations", `{"name": "r", "shareSettings": {"shareType": "SPECIFIC_PROJECTS", "projectMap": {"a": {"projectId": "a"}}},
		"specificReservation": {"count": 2, "instanceProperties": {"machineType": "n1-standard-1"}}}`)
	c.want("reservations/r", map[string]any{"specificReservation.count": "2", "reservationSharingPolicy.serviceShareType": "DISALLOW_ALL"})
	c.send(200, "POST reservations/r/resize", `{"specificSkuCount": "1"}`)
	c.send(200, "PATCH reservations/r?paths=shareSettings.projectMap.7", `{"shareSettings": {"projectMap": {"7": {"projectId": "7"}}}}`)
	c.send(400, "PATCH reservations/r?paths=shareSettings.projectMap.a", "{}")
	c.send(200, "PATCH reservations/r?paths=shareSettings.projectMap."+compute.ProjectNumber("a"), "{}")
	c.want("reservations/r", map[string]any{
		"specificReservation.assuredCount": "1", "shareSettings.projectMap": map[string]any{"7": map[string]any{"projectId": "7"}},
	})
}

func TestServesWhatOthersStore(t *testing.T) {
	c := newClient(t)
	c.server.Edit(func(store fake.Store) {
		store["compute/"+zone+"/instanceGroupManagers/g"] = fake.Object{"targetSize": 3}
	})
	c.want("instanceGroupManagers/g", map[string]any{"targetSize": 3.0})
	c.send(404, "GET instanceGroupManagers/other", "")
}
