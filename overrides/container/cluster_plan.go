package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// NoIPEndpoints accepts any setting of the control plane's IP addresses when it has none.
func NoIPEndpoints(s *mapping.Scope, _, _ any) bool {
	block := mapping.First(s.Root().Get("control_plane_endpoints_config.ip_endpoints_config"))
	return block != nil && mapping.IsEmpty(block["enabled"])
}

// SameEndpointSubnetwork compares links, while there is an address to take from the subnetwork.
func SameEndpointSubnetwork(s *mapping.Scope, state, config any) bool {
	return NoIPEndpoints(s, state, config) || builtin.SameLinkOrName(s, state, config)
}

// LeftToAutopilot keeps a setting that Autopilot needs when the configuration stops naming it.
func LeftToAutopilot(s *mapping.Scope, _, config any) bool {
	return s.Get("enable_autopilot") == true && (config == nil || s.Field.Kind.Nested() && len(mapping.First(config)) == 0)
}

// SetByAutopilot accepts any value of a setting that Autopilot overrules.
func SetByAutopilot(s *mapping.Scope, _, _ any) bool { return s.Get("enable_autopilot") == true }

// SameDefaultImage compares the image types of the autoscaler's pools.
func SameDefaultImage(s *mapping.Scope, state, config any) bool {
	return SetByAutopilot(s, state, config) || builtin.IgnoreCase(s, state, config)
}

// SameDNSScope takes an unspecified scope for the cluster's, as GKE does.
func SameDNSScope(s *mapping.Scope, state, config any) bool {
	same := []string{"", "DNS_SCOPE_UNSPECIFIED", "CLUSTER_SCOPE"}
	if config == "CLUSTER_SCOPE" {
		return SetByAutopilot(s, state, config) // additive_vpc_scope_dns_domain needs it spelt out
	}
	return SetByAutopilot(s, state, config) || slices.Contains(same, mapping.Text(state)) && slices.Contains(same, mapping.Text(config))
}

// SameDNSDomain takes no domain for Kubernetes' default.
func SameDNSDomain(s *mapping.Scope, state, config any) bool {
	return SetByAutopilot(s, state, config) || state == "cluster.local" && mapping.IsEmpty(config)
}

// JoinedThroughFleetAPI leaves alone a membership that is not the cluster's to manage.
func JoinedThroughFleetAPI(_ *mapping.Scope, state, _ any) bool {
	return mapping.Dig(state, "pre_registered") == true
}

// SameFleetProject takes a project's number for its id, if the membership's name has that id.
func SameFleetProject(s *mapping.Scope, state, config any) bool {
	membership := mapping.Text(s.Attrs["membership"])
	return mapping.IsNumber(mapping.Text(state)) && strings.Contains(membership, "/projects/"+mapping.Text(config)+"/")
}

// atLeast compares versions number by number. An alias such as latest is never reached.
func atLeast(have, want string) bool {
	numbers := builtin.VersionNumbers(want)
	return want == "" || numbers != nil && slices.Compare(builtin.VersionNumbers(have), numbers) >= 0
}

// MasterIsAtLeast accepts a minimum that the control plane already meets, so it is never downgraded.
func MasterIsAtLeast(s *mapping.Scope, _, config any) bool {
	return atLeast(mapping.Text(s.Get("master_version")), mapping.Text(config))
}

// EmulationIsDone accepts a version that the control plane already behaves as.
func EmulationIsDone(s *mapping.Scope, _, config any) bool {
	return atLeast(cmp.Or(mapping.Text(s.Get("emulated_version")), mapping.Text(s.Get("master_version"))), mapping.Text(config))
}

// SameExclusionEnd compares times, and also accepts the end that GKE works out from end_time_behavior.
func SameExclusionEnd(s *mapping.Scope, state, config any) bool {
	return builtin.SameTime(s, state, config) || mapping.IsEmpty(config) && !mapping.IsEmpty(s.Get("exclusion_options.end_time_behavior"))
}

// SameRecurrence takes every day of the week, which the console writes, for a daily rule.
func SameRecurrence(_ *mapping.Scope, state, config any) bool {
	return state == "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU" && config == "FREQ=DAILY"
}

// OnlyPolicyProvider accepts the provider that GKE fills in, and its absence while nothing is enforced.
func OnlyPolicyProvider(s *mapping.Scope, _, config any) bool {
	return config != "CALICO" || s.Attrs["enabled"] != true
}
