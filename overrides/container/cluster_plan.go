package container

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// ReplaceToTurnOff replaces a cluster that is to lose something which GKE can only turn on.
func ReplaceToTurnOff(change *lifecycle.Change) error {
	if change.Prior["enable_l4_ilb_subsetting"] == true && change.Planned["enable_l4_ilb_subsetting"] == false {
		change.Replace = append(change.Replace, plan.Path{"enable_l4_ilb_subsetting"})
	}
	const apis = "enable_k8s_beta_apis.enabled_apis"
	kept := mapping.Dig(change.Planned, apis)
	lost := func(api any) bool { return !slices.Contains(mapping.Items(kept), api) }
	if !mapping.HasUnknown(kept) && slices.ContainsFunc(mapping.Items(mapping.Dig(change.Prior, apis)), lost) {
		change.Replace = append(change.Replace, plan.Path{"enable_k8s_beta_apis"})
	}
	return nil
}

// NoDefaultPool accepts any node_config once the pool that it describes is gone. GKE then reports
// another pool's settings in its place.
func NoDefaultPool(s *mapping.Scope, _, _ any) bool {
	pools := mapping.Items(s.Get("node_pool"))
	return s.Get("remove_default_node_pool") == true ||
		len(pools) > 0 && !slices.ContainsFunc(pools, func(pool any) bool { return mapping.Dig(pool, "name") == defaultPool })
}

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

var digits = regexp.MustCompile(`\d+`)

// atLeast compares versions number by number. An alias such as latest is never reached.
func atLeast(have, want string) bool {
	numbers := func(version string) (out []int) {
		for _, text := range digits.FindAllString(version, -1) {
			n, _ := strconv.Atoi(text) // one too long to parse becomes the largest
			out = append(out, n)
		}
		return out
	}
	return want == "" || numbers(want) != nil && slices.Compare(numbers(have), numbers(want)) >= 0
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

// SameEncryption takes either kind of encryption for the other. GKE reports whichever the cluster's
// version has.
func SameEncryption(_ *mapping.Scope, state, config any) bool {
	encrypted := []any{"ENCRYPTED", "ALL_OBJECTS_ENCRYPTION_ENABLED"}
	return slices.Contains(encrypted, state) && slices.Contains(encrypted, config)
}

// SameDatapath takes every spelling of kube-proxy, which is the default, for the others.
func SameDatapath(_ *mapping.Scope, state, config any) bool {
	legacy := []string{"", "DATAPATH_PROVIDER_UNSPECIFIED", "LEGACY_DATAPATH"}
	return slices.Contains(legacy, mapping.Text(state)) && slices.Contains(legacy, mapping.Text(config))
}

// OnlyPolicyProvider accepts the provider that GKE fills in, and its absence while nothing is enforced.
func OnlyPolicyProvider(s *mapping.Scope, _, config any) bool {
	return config != "CALICO" || s.Attrs["enabled"] != true
}
