package eks

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/tfloom/tfloom/generator/verify/fake"
)

const defaultVersion = "1.33"

// GivenCluster stores an active cluster.
func GivenCluster(store fake.Store, region, name string) {
	cluster := clusterDefaults(region, name)
	cluster["status"], store[ClusterKey(region, name)] = "ACTIVE", cluster
}

func clusterDefaults(region, name string) fake.Object {
	return fake.Object{
		"name": name, "arn": fmt.Sprintf("arn:aws:eks:%s:%s:cluster/%s", region, account, name),
		"version": defaultVersion, "platformVersion": "eks.1", "endpoint": "https://" + name + ".eks.invalid",
		"certificateAuthority": fake.Object{"data": "Y2VydGlmaWNhdGU="},
		"identity":             fake.Object{"oidc": fake.Object{"issuer": "https://oidc.eks.invalid/id/" + name}},
	}
}

func (c call) createCluster() (fake.Object, *failure) {
	vpc := fake.Child(c.Body, "resourcesVpcConfig")
	if problem := cmp.Or(
		members(c.Body, "name!", "roleArn!", "resourcesVpcConfig!", "version", "kubernetesNetworkConfig", "tags"),
		members(vpc, "subnetIds!", "securityGroupIds", "endpointPublicAccess", "endpointPrivateAccess", "publicAccessCidrs"),
	); problem != nil {
		return nil, problem
	}
	name := fmt.Sprint(c.Body["name"])
	if c.store[ClusterKey(c.region, name)] != nil {
		return nil, inUse("Cluster already exists with name: " + name)
	}
	fake.Fill(vpc, fake.Object{
		"securityGroupIds": []any{}, "endpointPublicAccess": true, "endpointPrivateAccess": false,
		"publicAccessCidrs": []any{"0.0.0.0/0"}, "vpcId": "vpc-0a1", "clusterSecurityGroupId": "sg-0a1",
	})

	fake.Fill(fake.Ensure(c.Body, "kubernetesNetworkConfig"), fake.Object{"ipFamily": "ipv4", "serviceIpv4Cidr": "10.100.0.0/16"})
	return c.create(ClusterKey(c.region, name), "cluster", "FAILED", clusterDefaults(c.region, name)), nil
}

func (c call) deleteCluster(key string) (fake.Object, *failure) {
	for other := range c.store {
		if strings.HasPrefix(other, key+"/node-groups/") {
			return nil, inUse("Cluster has nodegroups attached")
		}
	}
	return c.remove(key, "cluster", "FAILED")
}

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

func clusterConfig(cluster, body fake.Object) *failure {
	vpc := fake.Child(body, "resourcesVpcConfig")
	maps.Copy(fake.Ensure(cluster, "resourcesVpcConfig"), vpc)
	if members(vpc, "subnetIds!", "securityGroupIds") != nil && members(vpc, "endpointPublicAccess", "endpointPrivateAccess", "publicAccessCidrs") != nil {
		return invalid("Only one type of update can be allowed.")
	}
	return members(body, "resourcesVpcConfig!")
}
