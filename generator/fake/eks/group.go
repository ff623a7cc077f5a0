package eks

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

func (c call) createGroup(clusterName string) (fake.Object, *failure) {
	body, cluster := c.Body, c.store[ClusterKey(c.region, clusterName)]
	if cluster == nil {
		return nil, notFound("cluster")
	}
	if problem := cmp.Or(members(body,
		"nodegroupName!", "nodeRole!", "subnets!", "scalingConfig", "diskSize", "instanceTypes", "amiType", "remoteAccess", "labels",
		"taints", "tags", "launchTemplate", "updateConfig", "nodeRepairConfig", "capacityType", "version", "releaseVersion",
	), checkGroup(body)); problem != nil {
		return nil, problem
	}
	name := fmt.Sprint(body["nodegroupName"])
	key := GroupKey(c.region, clusterName, name)
	if c.store[key] != nil {
		return nil, inUse(fmt.Sprintf("NodeGroup already exists with name %s and cluster name %s", name, clusterName))
	}

	if problem := applyTemplate(body); problem != nil {
		return nil, problem
	}

	c.serial++
	fake.Fill(body, fake.Object{"version": cluster["version"]})
	defaults := fake.Object{
		"clusterName": clusterName, "nodegroupArn": fmt.Sprintf("arn:aws:eks:%s:%s:nodegroup/%s/%s/%d", c.region, account, clusterName, name, c.serial),
		"amiType": "AL2023_x86_64_STANDARD", "capacityType": "ON_DEMAND", "labels": fake.Object{},
		"releaseVersion": newestRelease(body["version"]), "updateConfig": fake.Object{"maxUnavailable": 1},
		"scalingConfig": fake.Object{"minSize": json.Number("1"), "maxSize": json.Number("2"), "desiredSize": json.Number("2")},
		"resources":     fake.Object{"autoScalingGroups": []any{fake.Object{"name": "eks-" + name}}},
	}
	// The API's reference says that a group with a launch template shows neither of these.
	if body["launchTemplate"] == nil {
		defaults["diskSize"], defaults["instanceTypes"] = 20, []any{"t3.medium"}
		if strings.HasPrefix(fake.Text(body, "amiType"), "WINDOWS") {
			defaults["diskSize"] = 50
		}
	}
	return c.create(key, "nodegroup", "CREATE_FAILED", defaults), nil
}

func newestRelease(version any) string { return fmt.Sprint(version, ".0-20260101") }

// applyTemplate holds a create to the rules that the API's reference gives for launch templates.
func applyTemplate(group fake.Object) *failure {
	template := fake.Child(group, "launchTemplate")
	if template == nil {
		return nil
	}
	if group["diskSize"] != nil || group["remoteAccess"] != nil {
		return invalid("Disk size and remote access must be set in the launch template.")
	}
	if problem := completeTemplate(template); problem != nil || !strings.HasPrefix(fake.Text(template, "name"), "custom") {
		return problem
	}
	if group["version"] != nil || group["releaseVersion"] != nil || cmp.Or(fake.Text(group, "amiType"), customImage) != customImage {
		return invalid("With an image in the launch template, a version, a release or another AMI type cannot be given.")
	}
	group["amiType"], group["releaseVersion"] = customImage, imageOf(template)
	return nil
}

const customImage = "CUSTOM"

func imageOf(template fake.Object) string { return "ami-0" + fake.Text(template, "version") }

// completeTemplate gives a launch template its id, its name and the number of its version
// (terraform-aws-modules/terraform-aws-eks#1446).
func completeTemplate(template fake.Object) *failure {
	id, byID := template["id"].(string)
	name, byName := template["name"].(string)
	if byID == byName {
		return invalid("Name the launch template by its id or by its name, and not by both.")
	}
	fake.Fill(template, fake.Object{"id": "lt-" + name, "name": strings.TrimPrefix(id, "lt-"), "version": "1"})
	if number, isAlias := map[any]string{"$Default": "1", "$Latest": "3"}[template["version"]]; isAlias {
		template["version"] = number
	}
	return members(template, "id", "name", "version")
}

// checkGroup finds what no node group may hold.
func checkGroup(group fake.Object) *failure {
	for _, item := range fake.Items(group, "taints") {
		taint := fake.AsObject(item)
		if problem := members(taint, "key!", "effect!", "value"); problem != nil {
			return problem
		}
		if !slices.Contains([]any{"NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"}, taint["effect"]) {
			return invalid("%v is not a taint's effect.", taint["effect"])
		}
	}
	if rolling := fake.Child(group, "updateConfig"); rolling["maxUnavailable"] != nil && rolling["maxUnavailablePercentage"] != nil {
		return invalid("Set maxUnavailable or maxUnavailablePercentage, and not both.")
	}
	if group["scalingConfig"] == nil {
		return nil
	}
	var sizes []int64
	for _, name := range []string{"minSize", "desiredSize", "maxSize"} {
		number, _ := fake.Clone(fake.Child(group, "scalingConfig"))[name].(json.Number)
		size, err := number.Int64()
		if err != nil {
			return invalid("scalingConfig.%s must be a whole number.", name)
		}
		sizes = append(sizes, size)
	}
	if !slices.IsSorted(sizes) {
		return invalid("The desired size %d must be from the minimum %d to the maximum %d.", sizes[1], sizes[0], sizes[2])
	}
	return nil
}

func groupConfig(group, body fake.Object) *failure {
	if len(body) == 0 {
		return invalid("No changes needed.")
	}
	maps.Copy(fake.Ensure(group, "scalingConfig"), fake.Child(body, "scalingConfig"))
	for _, name := range []string{"updateConfig", "nodeRepairConfig"} {
		if body[name] != nil {
			group[name] = body[name]
		}
	}
	return cmp.Or(
		members(body, "labels", "taints", "scalingConfig", "updateConfig", "nodeRepairConfig"),
		changeLabels(group, fake.Child(body, "labels")), changeTaints(group, fake.Child(body, "taints")), checkGroup(group),
	)
}

func changeLabels(group, delta fake.Object) *failure {
	labels, added := fake.Ensure(group, "labels"), fake.Child(delta, "addOrUpdateLabels")
	for _, key := range fake.Items(delta, "removeLabels") {
		if added[fmt.Sprint(key)] != nil {
			return invalid("The label %v is both added and removed.", key)
		}
		delete(labels, fmt.Sprint(key))
	}
	maps.Copy(labels, added)
	return members(delta, "addOrUpdateLabels", "removeLabels")
}

func changeTaints(group, delta fake.Object) *failure {
	among := func(taints []any) func(any) bool {
		return func(a any) bool {
			return slices.ContainsFunc(taints, func(b any) bool {
				return fake.AsObject(a)["key"] == fake.AsObject(b)["key"] && fake.AsObject(a)["effect"] == fake.AsObject(b)["effect"]
			})
		}
	}
	added, removed := fake.Items(delta, "addOrUpdateTaints"), fake.Items(delta, "removeTaints")
	if slices.ContainsFunc(added, among(removed)) {
		return invalid("A taint is both added and removed.")
	}
	if delta != nil {
		group["taints"] = append(slices.DeleteFunc(fake.Items(group, "taints"), among(slices.Concat(added, removed))), added...)
	}
	return members(delta, "addOrUpdateTaints", "removeTaints")
}

// groupVersion follows the API's reference at UpdateNodegroupVersion.
func groupVersion(cluster, group, body fake.Object) *failure {
	if problem := cmp.Or(members(body, "version", "releaseVersion", "launchTemplate", "force"), checkForce(body)); problem != nil {
		return problem
	}
	if template := fake.Clone(fake.Child(body, "launchTemplate")); template != nil {
		if problem := completeTemplate(template); problem != nil {
			return problem
		}
		if template["id"] != fake.Child(group, "launchTemplate")["id"] {
			return invalid("A node group cannot move to another launch template.")
		}
		group["launchTemplate"] = template
	}
	if group["amiType"] == customImage {
		if body["version"] != nil || body["releaseVersion"] != nil || body["launchTemplate"] == nil {
			return invalid("A group with a custom image is updated by its launch template, with no version or release.")
		}
		group["releaseVersion"] = imageOf(fake.Child(group, "launchTemplate"))
		return nil
	}
	// With no version, the group catches up with its cluster.
	group["version"] = cmp.Or(fake.Text(body, "version"), max(fake.Text(group, "version"), fake.Text(cluster, "version")))
	group["releaseVersion"] = cmp.Or(body["releaseVersion"], any(newestRelease(group["version"])))
	if !strings.HasPrefix(fmt.Sprint(group["releaseVersion"]), fmt.Sprint(group["version"], ".")) {
		return invalid("The release %v is not one of Kubernetes %v.", group["releaseVersion"], group["version"])
	}
	return nil
}
