package compute

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// The hooks that send requests are tested under Terraform, in generator/e2e/compute.

func scope(attrs mapping.Object) *mapping.Scope {
	settings := gcp.NewSettings()
	settings.Values = map[string]string{"project": "demo", "zone": "us-central1-a"}
	return (&mapping.Resource{}).Scope(settings, attrs)
}

func TestImagePath(t *testing.T) {
	for written, want := range map[string]string{
		"debian-cloud/debian-12":                    "debian-cloud/global/images/family/debian-12",
		"debian-cloud/debian-12-bookworm-v20240415": "debian-cloud/global/images/debian-12-bookworm-v20240415",
		"debian/debian-12":                          "debian-cloud/global/images/family/debian-12",
		"debian-12":                                 "debian-cloud/global/images/family/debian-12",
		"cos-113-18244-85-29":                       "cos-cloud/global/images/cos-113-18244-85-29",
		"family/ubuntu-2204-lts":                    "ubuntu-os-cloud/global/images/family/ubuntu-2204-lts",
		"family/golden":                             "demo/global/images/family/golden",
		"golden":                                    "demo/global/images/golden",
		"shared/golden":                             "shared/global/images/golden",
		"global/images/family/debian-12":            "demo/global/images/family/debian-12",
		"https://www.googleapis.com/compute/beta/projects/example.com:p/global/images/i": "example.com:p/global/images/i",
	} {
		if got, _ := ImagePath(scope(nil), written); got != "projects/"+want {
			t.Errorf("%s is sent as %s, want projects/%s", written, got, want)
		}
	}
}

func TestEqualHooks(t *testing.T) {
	const images = "https://www.googleapis.com/compute/v1/projects/"
	const debian = images + "debian-cloud/global/images/debian-12-bookworm-v20240415"
	const subnetwork = images + "host/regions/us-central1/subnetworks/s"
	for _, c := range []struct {
		hook          mapping.EqualHook
		state, config string
		want          bool
	}{
		{SameImage, debian, "debian-cloud/debian-12", true},
		{SameImage, debian, "debian-12", true},
		{SameImage, debian, "projects/debian-cloud/global/images/family/debian-12", true},
		{SameImage, debian, "debian-12-bookworm-v20240415", true},
		{SameImage, debian, "debian-12-bookworm-v20250101", false},
		{SameImage, debian, "debian-11", false},
		{SameImage, debian, "debian-12-arm64", false},
		{SameImage, debian, "other/debian-12", false},
		{SameImage, "", "debian-12", false},
		{SameImage, "debian-12-arm64", "debian-12", false},
		{SameImage, "global/images/golden", "global/images/family/golden", false},
		{SameImage, images + "debian-cloud/global/images/debian-12-bookworm-arm64-v20240415", "debian-12", false},
		{SameImage, images + "ubuntu-os-cloud/global/images/ubuntu-2204-jammy-v20240410", "ubuntu-os-cloud/ubuntu-2204-lts", true},
		{SameImage, images + "ubuntu-os-cloud/global/images/ubuntu-minimal-2204-jammy-v20240410", "ubuntu-2204-lts", false},
		{SameImage, images + "cos-cloud/global/images/cos-113-18244-85-29", "cos-cloud/cos-stable", true},
		{SameImage, images + "windows-sql-cloud/global/images/sql-2019-standard-windows-2022-dc-v20240415", "sql-std-2019-win-2022", true},
		{SameImage, images + "demo/global/images/prod-app-core-v7", "family/app", true},
		{SameImage, images + "demo/global/images/prod-app-arm64-v7", "family/app", false},
		{SameImage, images + "fedora-cloud/global/images/fedora-cloud-39-v1", "fedora-cloud-39", true},

		{SameMachineType, "n2-highmem-4", "zones/z/machineTypes/n2-custom-4-32768", true},
		{SameMachineType, "n1-standard-2", "custom-2-7680", true},
		{SameMachineType, "custom-2-4096", "n1-custom-2-4096", true},
		{SameMachineType, "e2-medium", "e2-custom-medium-4096", true},
		{SameMachineType, "n4-highcpu-8", "n4-custom-8-16384", true},
		{SameMachineType, "n2-highmem-4", "n2d-custom-4-32768", false},
		{SameMachineType, "n2-highmem-4", "n2-custom-4-32512", false},
		{SameMachineType, "c3-standard-4", "c3-standard-4-lssd", false},

		{SameSubnetwork, subnetwork, "s", true},
		{SameSubnetwork, subnetwork, "projects/demo/regions/us-central1/subnetworks/s", false},
		{SameAccount, "1-compute@developer.gserviceaccount.com", "default", true},
		{SameAccount, "a@example.com", "default", false},
		{SameSharedProject, "a", "", true},
		{SameSharedProject, "b", "", false},
	} {
		if got := c.hook(scope(mapping.Object{"subnetwork_project": "host", "id": "a"}), c.state, c.config); got != c.want {
			t.Errorf("%q in state and %q configured: equal is %v", c.state, c.config, got)
		}
	}
}

func TestKeyName(t *testing.T) {
	const key = "projects/p/locations/global/keyRings/r/cryptoKeys/k"
	for _, written := range []string{key, key + "/cryptoKeyVersions/3", "https://cloudkms.googleapis.com/v1/" + key, "//cloudkms.googleapis.com/" + key} {
		if got := KeyName(written); got != key {
			t.Errorf("%s gives %s", written, got)
		}
	}
}

func TestCompleteInstance(t *testing.T) {
	type o = mapping.Object
	got, _ := CompleteInstance(scope(nil), o{
		"disks":             []any{o{"boot": true}, o{"type": "SCRATCH"}},
		"serviceAccounts":   []any{o{}},
		"networkInterfaces": []any{o{"accessConfigs": []any{o{}}, "ipv6AccessConfigs": []any{o{"publicPtrDomainName": "a."}}}},
	})
	want := o{
		"disks": []any{o{"boot": true}, o{"type": "SCRATCH", "autoDelete": true, "initializeParams": o{"diskType": "projects/demo/zones/us-central1-a/diskTypes/local-ssd"}}},
		"networkInterfaces": []any{o{
			"accessConfigs":     []any{o{"type": "ONE_TO_ONE_NAT"}},
			"ipv6AccessConfigs": []any{o{"type": "DIRECT_IPV6", "publicPtrDomainName": "a."}},
		}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCheckSubnetworkProject(t *testing.T) {
	check := func(subnetwork any) error {
		nic := mapping.Object{"subnetwork": subnetwork, "subnetwork_project": "host"}
		return CheckSubnetworkProject(&lifecycle.Change{Config: mapping.Object{"network_interface": []any{nic}}})
	}
	for _, fine := range []any{"s", "projects/host/regions/r/subnetworks/s", mapping.Unknown} {
		if err := check(fine); err != nil {
			t.Errorf("%v: %v", fine, err)
		}
	}
	if err := check("projects/other/regions/r/subnetworks/s"); err == nil || !strings.Contains(err.Error(), `is in "other"`) {
		t.Errorf("a path in another project gave %v", err)
	}
}
