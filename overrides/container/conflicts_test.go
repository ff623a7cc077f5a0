package container

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func attributes(t *testing.T, text string) (attrs mapping.Object) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &attrs); err != nil {
		t.Fatal(err)
	}
	return attrs
}

func TestClusterConflicts(t *testing.T) {
	const telemetry = `{"logging_service": "none", "monitoring_config": [{"managed_prometheus": [{"enabled": true}]}]}`
	for _, c := range []struct{ prior, config, want string }{
		{`null`, telemetry, "logging_service conflicts with monitoring_config.managed_prometheus"},
		{telemetry, telemetry, ""},
		{`null`, `{"enable_autopilot": true, "enable_shielded_nodes": false}`, "with enable_shielded_nodes = false"},
		{`null`, `{"enable_autopilot": false, "skip_node_pool_refresh": false, "node_pool": [{"name": "a"}]}`, ""},
		{`{"node_pool": [{"name": "a"}]}`, `{"skip_node_pool_refresh": true, "node_pool": [{"name": "a"}]}`, "skip_node_pool_refresh"},
		{`null`, `{"datapath_provider": "ADVANCED_DATAPATH", "network_policy": [{"enabled": false}]}`, ""},
		{`null`, `{"datapath_provider": "ADVANCED_DATAPATH", "network_policy": [{"enabled": true}]}`, "ADVANCED_DATAPATH"},
		{`null`, `{"node_pool": [{"autoscaling": [{"max_node_count": 0, "total_max_node_count": 3}]}]}`, ""},
		{`null`, `{"node_pool": [{"autoscaling": [{"max_node_count": 1, "total_max_node_count": 3}]}]}`, "node_pool.0: autoscaling"},
		{`null`, `{"node_pool": [{"name": "", "name_prefix": "a-"}]}`, ""},
		{`null`, `{"node_config": [{"disk_size_gb": 50, "boot_disk": [{"size_gb": 50}]}]}`, ""},
		{`null`, `{"node_config": [{"disk_size_gb": 50, "boot_disk": [{"size_gb": 60}]}]}`, "they are one setting"},
	} {
		err := CheckClusterConflicts(&lifecycle.Change{Prior: attributes(t, c.prior), Config: attributes(t, c.config)})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s after %s gives %v, want %q", c.config, c.prior, err, c.want)
		}
	}
}

func TestUnknownValuesConflictWithNothing(t *testing.T) {
	config := mapping.Object{"name": mapping.Unknown, "name_prefix": "a-"}
	if err := CheckPoolConflicts(&lifecycle.Change{Config: config}); err != nil {
		t.Error(err)
	}
}
