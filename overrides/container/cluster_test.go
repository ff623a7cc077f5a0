package container

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func clusterScope(attrs mapping.Object) *mapping.Scope {
	return (&mapping.Resource{}).Scope(&mapping.Settings{Values: map[string]string{"project": "demo"}}, attrs)
}

func TestMasterIsAtLeast(t *testing.T) {
	s := clusterScope(mapping.Object{"master_version": "1.33.10-gke.200"})
	for minimum, want := range map[string]bool{
		"": true, "1.9": true, "1.33": true, "1.33.9": true, "1.33.10-gke.200": true,
		"1.33.10-gke.1000": false, "1.34": false, "latest": false,
	} {
		if got := MasterIsAtLeast(s, nil, minimum); got != want {
			t.Errorf("a minimum of %q is met: %t, want %t", minimum, got, want)
		}
	}
}

func TestSubnetworkIsInTheClustersRegion(t *testing.T) {
	const own, shared = "projects/demo/regions/europe-west4/subnetworks/s", "projects/host/regions/europe-west4/subnetworks/s"
	for _, location := range []string{"europe-west4", "europe-west4-b"} {
		for given, want := range map[string]string{"s": own, shared: shared, "https://www.googleapis.com/compute/v1/" + shared: shared} {
			if got, err := SubnetworkPath(clusterScope(mapping.Object{"location": location}), given); got != want || err != nil {
				t.Errorf("%s in %s is %v (%v), want %s", given, location, got, err, want)
			}
		}
	}
}

func TestDecodeCluster(t *testing.T) {
	for _, c := range []struct {
		response, path string
		want           any
	}{
		{`{"network": "n"}`, "networkConfig.network", "n"},
		{`{"network": "n", "networkConfig": {"network": "projects/host/global/networks/n"}}`, "networkConfig.network", "projects/host/global/networks/n"},
		{`{"masterAuthorizedNetworksConfig": {"enabled": true}}`, ipEndpoints + ".authorizedNetworksConfig.enabled", true},
		{`{"privateClusterConfig": {"enablePrivateEndpoint": true}}`, "privateClusterConfig.enablePrivateEndpoint", true},
		{`{"controlPlaneEndpointsConfig": {"ipEndpointsConfig": {"enabled": true}}}`, "privateClusterConfig.enablePrivateEndpoint", true},
		{`{"nodeConfig": {"spot": true}, "nodePools": [{"name": "a"}, {"name": "default-pool", "config": {}}]}`, "nodeConfig.spot", nil},
		{`{"masterAuth": {"clientCertificate": "x"}}`, "masterAuth.clientCertificateConfig.issueClientCertificate", true},
		{`{"maintenancePolicy": {"resourceVersion": "1"}}`, "maintenancePolicy", nil},
	} {
		var response mapping.Object
		if err := json.Unmarshal([]byte(c.response), &response); err != nil {
			t.Fatal(err)
		}
		decoded, err := DecodeCluster(clusterScope(nil), response)
		if diff := cmp.Diff(c.want, mapping.Dig(decoded, c.path)); diff != "" || err != nil {
			t.Errorf("%s of %s: %v (-want +got):\n%s", c.path, c.response, err, diff)
		}
	}
}
