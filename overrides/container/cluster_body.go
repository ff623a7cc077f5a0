package container

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const ipEndpoints = "controlPlaneEndpointsConfig.ipEndpointsConfig"

func putIfSet(object mapping.Object, path string, v any) {
	if v != nil {
		mapping.Put(object, path, v)
	}
}

// EncodeCluster adds to a create what no one attribute decides, and the parts of
// private_cluster_config that GKE keeps outside the endpoints.
func EncodeCluster(s *mapping.Scope, body mapping.Object) (mapping.Object, error) {
	mode := s.Attrs["networking_mode"]
	if s.Attrs["enable_autopilot"] == true {
		mode = "VPC_NATIVE"
		mapping.Put(body, "networkConfig.enableIntraNodeVisibility", true)
	}
	if mode == "ROUTES" || mode != "VPC_NATIVE" && body["clusterIpv4Cidr"] != nil {
		mapping.Put(body, "ipAllocationPolicy.useRoutes", true)
	} else {
		mapping.Put(body, "ipAllocationPolicy.useIpAliases", true)
	}
	dropCgroupMode(body)
	if body["nodePools"] == nil {
		addDefaultScopes(body, "nodeConfig")
	}
	for _, pool := range blocks(body["nodePools"]) {
		addDefaultScopes(pool, "config")
	}
	if endpoints := mapping.AsObject(mapping.Dig(body, ipEndpoints)); endpoints != nil && endpoints["enabled"] == nil {
		endpoints["enabled"] = true
	}
	private := mapping.Known(s.Attrs["private_cluster_config"])
	putIfSet(body, "networkConfig.defaultEnablePrivateNodes", mapping.Dig(private, "enable_private_nodes"))
	if cidr := mapping.Dig(private, "master_ipv4_cidr_block"); !mapping.IsEmpty(cidr) {
		// The older flag reads as false if it is left out of its object, and it must agree with the newer.
		body["privateClusterConfig"] = mapping.Object{"masterIpv4CidrBlock": cidr}
		putIfSet(body, "privateClusterConfig.enablePrivateNodes", mapping.Dig(private, "enable_private_nodes"))
	}
	return body, nil
}

// DecodeCluster puts in one place each thing that GKE reports in several.
func DecodeCluster(s *mapping.Scope, cluster mapping.Object) (mapping.Object, error) {
	dropAutoscalersPools(s.Attrs, cluster)
	// privateClusterConfig is deprecated, so the members that replace it win.
	if endpoints := mapping.AsObject(mapping.Dig(cluster, ipEndpoints)); endpoints != nil {
		for _, name := range []string{"privateEndpoint", "publicEndpoint", "privateEndpointSubnetwork"} {
			putIfSet(cluster, "privateClusterConfig."+name, endpoints[name])
		}
		mapping.Put(cluster, "privateClusterConfig.enablePrivateEndpoint", endpoints["enablePublicEndpoint"] != true)
		mapping.Put(cluster, "privateClusterConfig.masterGlobalAccessConfig.enabled", endpoints["globalAccess"] == true)
	} else if networks := cluster["masterAuthorizedNetworksConfig"]; networks != nil {
		mapping.Put(cluster, ipEndpoints, mapping.Object{"enabled": true, "authorizedNetworksConfig": networks})
	}
	putIfSet(cluster, "privateClusterConfig.enablePrivateNodes", mapping.Dig(cluster, "networkConfig.defaultEnablePrivateNodes"))
	for _, name := range []string{"network", "subnetwork"} {
		if mapping.Dig(cluster, "networkConfig."+name) == nil {
			putIfSet(cluster, "networkConfig."+name, cluster[name])
		}
	}
	// The cluster's own node settings are those of whichever pool comes first, or is oldest.
	for _, pool := range mapping.Items(cluster["nodePools"]) {
		if mapping.Dig(pool, "name") == defaultPool {
			putIfSet(cluster, "nodeConfig", mapping.Dig(pool, "config"))
			putIfSet(cluster, "currentNodeVersion", mapping.Dig(pool, "version"))
		}
	}
	if mapping.Dig(cluster, "releaseChannel.channel") == nil {
		mapping.Put(cluster, "releaseChannel.channel", "UNSPECIFIED")
	}
	// Only the certificate shows that one was asked for.
	const issue = "masterAuth.clientCertificateConfig.issueClientCertificate"
	mapping.Put(cluster, issue, mapping.Dig(cluster, issue) == true || !mapping.IsEmpty(mapping.Dig(cluster, "masterAuth.clientCertificate")))
	spellOutFalse(s.Fields, cluster)
	if !tracksMaintenance(s.Attrs, mapping.AsObject(cluster["maintenancePolicy"])) {
		delete(cluster, "maintenancePolicy")
	}
	return cluster, nil
}

// spellOutFalse puts the switches back into each computed block that GKE reports as an empty object,
// so that a configuration can read them.
func spellOutFalse(fields mapping.Fields, object mapping.Object) {
	for _, f := range fields {
		inner := mapping.AsObject(mapping.Dig(object, f.ReadPath()))
		if f.Kind != mapping.Block || inner == nil || !f.Computed && !f.Required {
			continue
		}
		for _, child := range f.Fields {
			if child.Required && child.Kind == mapping.Bool && inner[child.API] == nil {
				inner[child.API] = false
			}
		}
		spellOutFalse(f.Fields, inner)
	}
}

// tracksMaintenance reports whether state is to have a policy. One with no window is left to whoever
// set it, unless state has a policy already: to remove its exclusions would start upgrades.
func tracksMaintenance(state, policy mapping.Object) bool {
	window := mapping.AsObject(policy["window"])
	if !mapping.IsEmpty(state["maintenance_policy"]) {
		return len(window) > 0 || policy["disruptionBudget"] != nil
	}
	return window["dailyMaintenanceWindow"] != nil || window["recurringWindow"] != nil || window["recurringMaintenanceWindow"] != nil
}

// ExclusionEnd leaves out the end that GKE has worked out from end_time_behavior.
func ExclusionEnd(s *mapping.Scope, v any) (any, error) {
	if !mapping.IsEmpty(s.Get("exclusion_options.end_time_behavior")) {
		return nil, nil
	}
	return v, nil
}

// PlatformOrAutomatic sends automatic for no CPU platform, since nothing else takes one away.
func PlatformOrAutomatic(_ *mapping.Scope, v any) (any, error) {
	return cmp.Or(mapping.Text(v), "automatic"), nil
}

// ExpandPrivateEndpoint sends the part of private_cluster_config that is about the control plane's
// IP addresses. GKE refuses it when there are none.
func ExpandPrivateEndpoint(s *mapping.Scope, v any) (any, error) {
	if NoIPEndpoints(s, nil, nil) {
		return nil, nil
	}
	endpoints := mapping.Object{
		"enabled":              true,
		"enablePublicEndpoint": mapping.Dig(v, "enable_private_endpoint") != true,
		"globalAccess":         mapping.Dig(v, "master_global_access_config.enabled") == true,
	}
	if subnetwork := mapping.Dig(v, "private_endpoint_subnetwork"); !mapping.IsEmpty(subnetwork) {
		endpoints["privateEndpointSubnetwork"] = subnetwork
	}
	return endpoints, nil
}

// ExpandGroups turns Google Groups for RBAC on exactly when a group is named.
func ExpandGroups(_ *mapping.Scope, v any) (any, error) {
	if mapping.First(v) == nil {
		return nil, nil
	}
	group := mapping.Text(mapping.Dig(v, "security_group"))
	return mapping.Object{"enabled": group != "", "securityGroup": group}, nil
}

// NetworkingMode names the mode that useIpAliases stands for.
func NetworkingMode(_ *mapping.Scope, v any) (any, error) {
	if v == true {
		return "VPC_NATIVE", nil
	}
	return "ROUTES", nil
}

// MembershipLocation takes the location out of a fleet membership's full name.
func MembershipLocation(_ *mapping.Scope, v any) (any, error) {
	_, rest, _ := strings.Cut(mapping.Text(v), "/locations/")
	location, _, _ := strings.Cut(rest, "/")
	return location, nil
}

// ownZone returns a zonal cluster's zone, or "" for a regional one.
func ownZone(s *mapping.Scope) string {
	if location := s.Placeholder("location"); strings.Count(location, "-") > 1 {
		return location
	}
	return ""
}

// SubnetworkPath sends a subnetwork as a path. A bare name is in the cluster's project and region.
func SubnetworkPath(s *mapping.Scope, v any) (any, error) {
	if mapping.IsEmpty(v) {
		return nil, nil
	}
	zone := ownZone(s)
	region := cmp.Or(zone[:max(strings.LastIndex(zone, "-"), 0)], s.Placeholder("location"))
	return s.With(mapping.Object{"region": region}).LinkPath("projects/{{project}}/regions/{{region}}/subnetworks", mapping.Text(v)), nil
}

// WithOwnZone adds a zonal cluster's zone to node_locations, as GKE wants the whole list.
func WithOwnZone(s *mapping.Scope, v any) (any, error) {
	if zone := ownZone(s); v != nil && zone != "" && !slices.Contains(mapping.Items(v), any(zone)) {
		return append([]any{zone}, mapping.Items(v)...), nil
	}
	return v, nil
}

// WithoutOwnZone takes that zone out again, unless the configuration lists it.
func WithoutOwnZone(s *mapping.Scope, v any) (any, error) {
	listed := mapping.Items(s.Attrs[s.Field.Name])
	return slices.DeleteFunc(append([]any{}, mapping.Items(v)...), func(zone any) bool {
		return zone == ownZone(s) && !slices.Contains(listed, zone)
	}), nil
}

// dropCgroupMode takes out of a create what only an update can set, and the objects that held only that.
func dropCgroupMode(body mapping.Object) {
	auto := mapping.AsObject(body["nodePoolAutoConfig"])
	linux := mapping.AsObject(auto["linuxNodeConfig"])
	if linux["cgroupMode"] == nil {
		return
	}
	delete(linux, "cgroupMode")
	if len(linux) == 0 {
		delete(auto, "linuxNodeConfig")
	}
	if len(auto) == 0 {
		delete(body, "nodePoolAutoConfig")
	}
}
