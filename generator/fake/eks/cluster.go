package eks

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

const defaultVersion = "1.33"

// GivenCluster stores an active cluster.
func GivenCluster(store fake.Store, region, name string) {
	cluster := clusterDefaults(region, name)
	cluster["status"], store[ClusterKey(region, name)] = "ACTIVE", cluster
}

func clusterDefaults(region, name string) fake.Object {
	return fake.Object{
		"name": name, "arn": fmt.Sprintf("arn:aws:eks:%s:%s:cluster/%s", region, account, name), "createdAt": createdAt,
		"version": defaultVersion, "platformVersion": "eks.1", "endpoint": "https://" + name + ".eks.invalid",
		"certificateAuthority": fake.Object{"data": "Y2VydGlmaWNhdGU="},
		"identity":             fake.Object{"oidc": fake.Object{"issuer": "https://oidc.eks.invalid/id/" + name}},
		// The API's reference gives these defaults.
		"deletionProtection": false, "upgradePolicy": fake.Object{"supportType": "EXTENDED"},
		"controlPlaneScalingConfig": fake.Object{"tier": "standard"},
	}
}

func (c call) createCluster() (fake.Object, *failure) {
	body := c.Body
	if problem := cmp.Or(checkNewCluster(body), checkCluster(body)); problem != nil {
		return nil, problem
	}
	// HashiCorp's provider retries this for two minutes.
	if c.RoleLag > 0 {
		c.RoleLag--
		return nil, invalid("roleArn, %s, does not exist", body["roleArn"])
	}
	name := fmt.Sprint(body["name"])
	if c.store[ClusterKey(c.region, name)] != nil {
		return nil, inUse("Cluster already exists with name: " + name)
	}

	// No response has the two settings that only a create takes (aws/containers-roadmap#185).
	delete(body, "bootstrapSelfManagedAddons")
	body["accessConfig"] = fake.Object{"authenticationMode": cmp.Or(fake.Text(body, modePath), configMapMode)}

	network, everywhere := fake.Ensure(body, "kubernetesNetworkConfig"), []any{"0.0.0.0/0"}
	if network["ipFamily"] == "ipv6" {
		network["serviceIpv6Cidr"], everywhere = "fd00:1::/108", append(everywhere, "::/0")
	} else {
		fake.Fill(network, fake.Object{"ipFamily": "ipv4", "serviceIpv4Cidr": "10.100.0.0/16"})
	}
	vpc := fake.Child(body, "resourcesVpcConfig")
	fake.Fill(vpc, fake.Object{
		"securityGroupIds": []any{}, "endpointPublicAccess": true, "endpointPrivateAccess": false,
		"vpcId": "vpc-0a1", "clusterSecurityGroupId": "sg-0a1",
	})
	if len(fake.Items(vpc, "publicAccessCidrs")) == 0 {
		vpc["publicAccessCidrs"] = everywhere
	}
	if body["outpostConfig"] != nil {
		body["id"] = "outpost-" + name
	}
	logging := fake.Child(body, "logging")
	delete(body, "logging")
	setLogs(body, logging)
	resolveKey(body)
	defaults := clusterDefaults(c.region, name)
	for _, settings := range []string{"upgradePolicy", "controlPlaneScalingConfig"} {
		fake.Fill(fake.Ensure(body, settings), fake.Child(defaults, settings)) // an empty object asks for nothing
	}
	return c.create(ClusterKey(c.region, name), "cluster", "FAILED", defaults), nil
}

// checkNewCluster finds what only a create can get wrong.
func checkNewCluster(body fake.Object) *failure {
	if problem := cmp.Or(
		members(body, "name!", "roleArn!", "resourcesVpcConfig!", "version", "kubernetesNetworkConfig", "tags", "logging",
			"encryptionConfig", "outpostConfig", "accessConfig", "bootstrapSelfManagedAddons", "upgradePolicy", "zonalShiftConfig",
			"remoteNetworkConfig", "computeConfig", "storageConfig", "deletionProtection", "controlPlaneScalingConfig"),
		members(fake.Child(body, "resourcesVpcConfig"),
			"subnetIds!", "securityGroupIds", "endpointPublicAccess", "endpointPrivateAccess", "publicAccessCidrs"),
	); problem != nil {
		return problem
	}
	configMapOnly := cmp.Or(fake.Text(body, modePath), configMapMode) == configMapMode
	switch {
	// terraform-aws-modules/terraform-aws-eks#3026
	case configMapOnly && fake.At(body, "accessConfig.bootstrapClusterCreatorAdminPermissions") == false:
		return invalid("bootstrapClusterCreatorAdminPermissions must be true if the authentication mode is CONFIG_MAP.")
	// The API's reference, at KubernetesNetworkConfigRequest.
	case fake.Text(body, "kubernetesNetworkConfig.ipFamily") == "ipv6" && fake.Text(body, "kubernetesNetworkConfig.serviceIpv4Cidr") != "":
		return invalid("An ipv6 cluster cannot have serviceIpv4Cidr.")
	// terraform-aws-modules/terraform-aws-eks#3238
	case fake.Text(body, "computeConfig.nodeRoleArn") != "" && len(fake.Items(body, "computeConfig.nodePools")) == 0:
		return invalid("With a nodeRoleArn, the list of node pools cannot be empty.")
	}
	return nil
}

var autoModeSwitches = []string{"computeConfig.enabled", "kubernetesNetworkConfig.elasticLoadBalancing.enabled", "storageConfig.blockStorage.enabled"}

// checkCluster finds what no cluster may hold.
func checkCluster(cluster fake.Object) *failure {
	vpc := fake.Child(cluster, "resourcesVpcConfig")
	differs := func(path string) bool {
		return (fake.At(cluster, path) == true) != (fake.At(cluster, autoModeSwitches[0]) == true)
	}
	switch {
	case vpc["endpointPublicAccess"] == false && vpc["endpointPrivateAccess"] != true:
		return invalid("Private and public endpoint access cannot both be false.")
	// HashiCorp's provider quotes this refusal.
	case slices.ContainsFunc(autoModeSwitches, differs):
		return invalid("For EKS Auto Mode, computeConfig, kubernetesNetworkConfig and blockStorage must be all enabled or all disabled.")
	// terraform-aws-modules/terraform-aws-eks#3366
	case len(fake.Items(cluster, "computeConfig.nodePools")) > 0 && fake.Text(cluster, "computeConfig.nodeRoleArn") == "":
		return invalid("Without a nodeRoleArn, the list of node pools must be empty.")
	}
	return nil
}

// resolveKey gives the key that an alias stands for. The API's reference says that either may be sent.
func resolveKey(cluster fake.Object) {
	for _, config := range fake.Children(cluster, "encryptionConfig") {
		if _, alias, isAlias := strings.Cut(fake.Text(config, "provider.keyArn"), "alias/"); isAlias {
			fake.Set(config, "provider.keyArn", fmt.Sprintf("arn:aws:kms:%s:%s:key/%s", Region, account, alias))
		}
	}
}

// setLogs turns the logs that a request names on or off. The API's reference says that each is independent.
func setLogs(cluster, logging fake.Object) {
	enabled := map[any]bool{}
	for _, setup := range slices.Concat(fake.Children(cluster, "logging.clusterLogging"), fake.Children(logging, "clusterLogging")) {
		for _, log := range fake.Items(setup, "types") {
			enabled[log] = setup["enabled"] == true
		}
	}
	var setups []any
	for _, on := range []bool{true, false} {
		logs := []any{"api", "audit", "authenticator", "controllerManager", "scheduler"}
		if logs = slices.DeleteFunc(logs, func(log any) bool { return enabled[log] != on }); len(logs) > 0 {
			setups = append(setups, fake.Object{"enabled": on, "types": logs})
		}
	}
	cluster["logging"] = fake.Object{"clusterLogging": setups}
}

func (c call) deleteCluster(key string) (fake.Object, *failure) {
	if c.store[key]["deletionProtection"] == true {
		return nil, &failure{http.StatusBadRequest, "InvalidRequestException", "The cluster has deletion protection."}
	}
	for other := range c.store {
		if strings.HasPrefix(other, key+"/node-groups/") {
			return nil, inUse("Cluster has nodegroups attached")
		}
	}
	return c.remove(key, "cluster", "FAILED")
}
