package eks

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/tfloom/tfloom/generator/fake"
)

const (
	modePath      = "accessConfig.authenticationMode"
	configMapMode = "CONFIG_MAP"
)

func clusterVersion(cluster, body fake.Object) *failure {
	cluster["version"] = body["version"]
	return cmp.Or(members(body, "version!", "force"), checkForce(body))
}

func checkForce(body fake.Object) *failure {
	if _, isFlag := body["force"].(bool); !isFlag && body["force"] != nil {
		return invalid("force must be a Boolean.")
	}
	return nil
}

// clusterConfig takes one type of update. The types are those that HashiCorp's provider keeps apart.
func clusterConfig(cluster, body fake.Object) (problem *failure) {
	switch names := slices.Sorted(maps.Keys(body)); {
	case body["computeConfig"] != nil || body["storageConfig"] != nil || body["kubernetesNetworkConfig"] != nil:
		problem = changeAutoMode(cluster, body)
	case len(names) == 0:
		problem = invalid("The type for cluster update was not provided.")
	case len(names) > 1:
		problem = invalid("Only one type of update can be allowed.")
	case names[0] == "resourcesVpcConfig":
		problem = changeVPC(fake.Ensure(cluster, names[0]), fake.Child(body, names[0]))
	case names[0] == "accessConfig":
		problem = changeAccess(cluster, body)
	case names[0] == "logging":
		setLogs(cluster, fake.Child(body, "logging"))
	case names[0] == "deletionProtection":
		cluster[names[0]] = body[names[0]]
	default:
		problem = members(body, "upgradePolicy", "zonalShiftConfig", "remoteNetworkConfig", "controlPlaneScalingConfig")
		maps.Copy(fake.Ensure(cluster, names[0]), fake.Child(body, names[0]))
	}
	return cmp.Or(problem, checkCluster(cluster))
}

func changeVPC(vpc, change fake.Object) *failure {
	endpoint := members(change, "endpointPublicAccess", "endpointPrivateAccess", "publicAccessCidrs") == nil
	if !endpoint && members(change, "subnetIds", "securityGroupIds") != nil {
		return invalid("Only one type of update can be allowed.")
	}
	// An empty list of ranges changes nothing, and an update that changes nothing is refused
	// (kubernetes-sigs/cluster-api-provider-aws#5441).
	before := fake.Clone(vpc)
	maps.Copy(vpc, change)
	if len(fake.Items(vpc, "publicAccessCidrs")) == 0 {
		vpc["publicAccessCidrs"] = before["publicAccessCidrs"]
	}
	if endpoint && reflect.DeepEqual(before, fake.Clone(vpc)) {
		return invalid("Cluster is already at the desired configuration.")
	}
	return nil
}

// changeAccess moves the authentication mode on by one step (pulumi/pulumi-eks#1493).
func changeAccess(cluster, body fake.Object) *failure {
	next := map[string]string{configMapMode: "API_AND_CONFIG_MAP", "API_AND_CONFIG_MAP": "API"}
	from, to := cmp.Or(fake.Text(cluster, modePath), configMapMode), fake.Text(body, modePath)
	if next[from] != to {
		return invalid("Unsupported authentication mode update from %s to %s", from, to)
	}
	fake.Set(cluster, modePath, to)
	return members(fake.Child(body, "accessConfig"), "authenticationMode!")
}

// changeAutoMode needs all three parts in each request, as HashiCorp's provider notes. The API's
// reference says that the role cannot change.
func changeAutoMode(cluster, body fake.Object) *failure {
	const role = "computeConfig.nodeRoleArn"
	if from, to := fake.Text(cluster, role), fake.Text(body, role); from != "" && to != "" && from != to {
		return invalid("The nodeRoleArn cannot be changed.")
	}
	for _, path := range autoModeSwitches {
		if fake.At(body, path) == nil {
			return invalid("For EKS Auto Mode, %s is required.", path)
		}
		fake.Set(cluster, path, fake.At(body, path))
	}
	cluster["computeConfig"] = body["computeConfig"]
	return members(body, "computeConfig", "kubernetesNetworkConfig", "storageConfig")
}

// associateEncryption serves only a cluster that has no key yet, as the API's reference says.
func associateEncryption(cluster, body fake.Object) *failure {
	if len(fake.Items(cluster, "encryptionConfig")) > 0 || len(fake.Items(body, "encryptionConfig")) != 1 {
		return invalid("One key can be added, to a cluster that has none.")
	}
	cluster["encryptionConfig"] = fake.Clone(body)["encryptionConfig"]
	resolveKey(cluster)
	return members(body, "encryptionConfig!")
}
