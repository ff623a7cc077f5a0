//go:build conformance

package google

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
)

// takeOver has HashiCorp's provider write some state. Ours must plan nothing from it, and then applies
// another configuration, whose writes are returned.
func takeOver(t *testing.T, write func(theirs *rig.Terraform), next string) []*fake.Request {
	server, tf := faked(t)
	ours := tf.Providers["google"]
	if tf.Providers["google"] = os.Getenv("TFLOOM_GOOGLE_PROVIDER"); tf.Providers["google"] == "" {
		t.Fatal("TFLOOM_GOOGLE_PROVIDER must name the folder that holds HashiCorp's Google provider")
	}
	write(tf)

	tf.Providers["google"] = ours
	tf.WantEmpty("-refresh=false")
	tf.WantEmpty()
	server.Requests()
	tf.Config(next).Apply()
	tf.WantEmpty()
	return server.Writes()
}

func wantOneWrite(t *testing.T, writes []*fake.Request, ending string) {
	t.Helper()
	if len(writes) != 1 || !strings.HasSuffix(writes[0].Path, ending) {
		t.Errorf("%d writes were sent, and not one to %s", len(writes), ending)
	}
}

func TestClustersFromHashiCorp(t *testing.T) {
	config := rig.Read(t, "testdata/clusters.tf") + rig.Read(t, rig.Repo(), "generator/e2e/cluster/testdata/1_full.tf")
	writes := takeOver(t, func(tf *rig.Terraform) { tf.Config(config).Apply() }, strings.ReplaceAll(config, `{ team = "web" }`, `{ team = "ops" }`))
	wantOneWrite(t, writes, "/c:setResourceLabels")
}

// Their state has a zero for each unset number, and none may be sent.
func TestPoolsFromHashiCorp(t *testing.T) {
	config := rig.Read(t, "testdata/pools.tf")
	next := strings.NewReplacer(`"static"`, `"none"`, `"60s"`, `"90s"`).Replace(config)
	var sent []string
	for _, write := range takeOver(t, func(tf *rig.Terraform) { tf.Config(config).Apply() }, next) {
		body, err := json.Marshal(write.Body)
		rig.Must(t, err)
		sent = append(sent, string(body))
	}
	rig.Equal(t, "writes", []string{
		`{"upgradeSettings":{"blueGreenSettings":{"standardRolloutPolicy":{"batchPercentage":0.5,"batchSoakDuration":"90s"}},"maxSurge":0,"maxUnavailable":0,"strategy":"BLUE_GREEN"}}`,
		`{"kubeletConfig":{"cpuCfsQuota":true,"cpuManagerPolicy":"none","insecureKubeletReadonlyPortEnabled":false,"maxParallelImagePulls":2}}`,
	}, sent)
}

// There is no reservation here: their provider reads its blocks from Google whatever the endpoint.
func TestInstancesFromHashiCorp(t *testing.T) {
	config := rig.Read(t, "testdata/instances.tf")
	// Their own updates lead to the state, which also holds the fake to another client.
	earlier := strings.NewReplacer(`"web"`, `"old"`, `"data" }`, `"old" }`, "n2-standard-4", "n2-standard-2", "10.0.0.20", "10.0.0.21",
		"data-2", "data-3", "Uses most", "Uses some", "empty =", "old =", "storage-ro", "storage-rw", "203.0.113.7", "203.0.113.8", "= 50", "= 40")
	writes := takeOver(t, func(tf *rig.Terraform) {
		tf.Config(earlier.Replace(config)).Apply()
		if out := tf.Config(config).Apply(); !strings.Contains(out, "0 added, 1 changed, 0 destroyed") {
			t.Fatalf("one instance should be updated:\n%s", out)
		}
		tf.WantEmpty()
	}, strings.ReplaceAll(config, `"web"`, `"ssh"`))
	wantOneWrite(t, writes, "/rich/setTags")
}
