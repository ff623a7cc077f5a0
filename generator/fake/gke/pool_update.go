package gke

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

var (
	// addressing members of a request repeat its URL.
	addressing = []string{"name", "projectId", "zone", "clusterId", "nodePoolId", "etag"}
	// wrapped members of UpdateNodePoolRequest hold a collection of the config under another name.
	wrapped = map[string]string{"labels": "labels", "taints": "taints", "tags": "tags", "resourceLabels": "labels"}
	// configMembers replace the member of the same name in the pool's config.
	configMembers = strings.Fields(`accelerators bootDisk confidentialNodes consolidationDelay containerdConfig diskSizeGb diskType
		fastSocket flexStart gcfsConfig gvnic imageType kubeletConfig linuxNodeConfig loggingConfig machineType maxRunDuration
		resourceManagerTags storagePools taintConfig windowsNodeConfig workloadMetadataConfig`)
	// poolMembers replace what is at another path of the pool.
	poolMembers = map[string]string{
		"nodeVersion": "version", "locations": "locations", "upgradeSettings": "upgradeSettings", "queuedProvisioning": "queuedProvisioning",
		"nodeDrainConfig": "nodeDrainConfig", "maintenancePolicy": "maintenancePolicy",
		"image": "config.nodeImageConfig.image", "imageProject": "config.nodeImageConfig.imageProject",
	}
)

// editPool starts an operation that changes the pool, and then fills in what the change left out.
// It refuses a change that would break a rule.
func (c *call) editPool(kind string, edit func(pool fake.Object)) *fake.Response {
	trial := fake.Clone(c.store[c.poolKey()])
	edit(trial)
	if refusal := firstBroken(poolRules, trial); refusal != nil {
		return refusal
	}
	return c.change(kind, func() { c.rewritePool(edit) })
}

func (c *call) rewritePool(edit func(pool fake.Object)) {
	pool := c.store[c.poolKey()]
	if pool == nil {
		return
	}
	sizes := append(Sizes(c.store, c.poolKey()), 0)
	edit(pool)
	c.completePool(pool)
	c.placeGroups(sizes[0])
}

// updatePool serves an UpdateNodePoolRequest, which is flat and has no mask.
func (c *call) updatePool(request fake.Object) *fake.Response {
	stored := c.store[c.poolKey()]
	if etag := fake.Text(request, "etag"); etag != "" && etag != digest(stored) {
		return aborted("etag")
	}
	changes := fake.Object{}
	for _, name := range sortedKeys(request) {
		value := request[name]
		switch {
		case slices.Contains(addressing, name):
		case wrapped[name] != "":
			wrapper, ok := value.(fake.Object)
			if !ok || len(wrapper) > 1 || len(wrapper) == 1 && wrapper[wrapped[name]] == nil {
				return invalid("Invalid value at %q: expected an object with %q.", name, wrapped[name])
			}
			changes["config."+name] = wrapper[wrapped[name]]
		case !slices.Contains(configMembers, name) && poolMembers[name] == "" && name != "nodeNetworkConfig":
			return invalid("Invalid JSON payload received. Unknown name %q.", name)
		case dropped(name, value):
		case name == "nodeNetworkConfig":
			for member, value := range fake.Child(request, name) {
				changes["networkConfig."+member] = value
			}
		case poolMembers[name] != "":
			changes[poolMembers[name]] = value
		default:
			changes["config."+name] = value
		}
	}
	if len(changes) == 0 {
		return invalid("At least one field must be specified for a node pool update.")
	}
	if refusal := c.checkNodes(fake.Child(stored, "config"), fake.Child(request, "labels.labels"), fake.Children(request, "taints.taints")); refusal != nil {
		return refusal
	}
	if refusal := checkAgainstCluster(c.store[c.clusterKey()], fake.Object{"config": request}); refusal != nil {
		return refusal
	}
	return c.editPool("UPGRADE_NODES", func(pool fake.Object) { c.applyToPool(pool, fake.Clone(changes)) })
}

func (c *call) applyToPool(pool, changes fake.Object) {
	config := fake.Child(pool, "config")
	before := c.ownTaints(config)
	if disk, ok := changes["config.bootDisk"].(fake.Object); ok {
		fill(disk, fake.Object{"diskType": config["diskType"], "sizeGb": config["diskSizeGb"]})
		config["diskType"], config["diskSizeGb"] = disk["diskType"], disk["sizeGb"]
	}
	for path, value := range changes {
		fake.Set(pool, path, value)
	}
	// The server's taints follow the kind of node.
	after := c.ownTaints(config)
	config["taints"] = slices.DeleteFunc(fake.Items(config, "taints"), func(item any) bool {
		taint, _ := item.(fake.Object)
		return hasTaint(before, taint) && !hasTaint(after, taint)
	})
	if _, replaced := changes["config.taints"]; replaced && !c.DropOwnTaints || digest(before) != digest(after) {
		c.addOwnTaints(config)
	}
}

func (c *call) setSize() *fake.Response {
	size := fake.Int(c.body, "nodeCount")
	if size < 0 {
		return invalid("The node count must not be negative.")
	}
	return c.change("SET_NODE_POOL_SIZE", func() {
		c.rewritePool(func(pool fake.Object) { fake.Merge(pool, fake.Clone(fake.Object{"initialNodeCount": size})) }) // as recorded
		Resize(c.store, c.poolKey(), size)
	})
}

// setInPool replaces the pool's autoscaling or management.
func (c *call) setInPool(name string, value any) *fake.Response {
	settings, ok := value.(fake.Object)
	if !ok {
		return invalid("The request must have %s.", name)
	}
	if fake.Int(settings, "minNodeCount") > fake.Int(settings, "maxNodeCount") || fake.Int(settings, "totalMinNodeCount") > fake.Int(settings, "totalMaxNodeCount") {
		return invalid("The minimum node count must not exceed the maximum.")
	}
	if refusal := checkAgainstCluster(c.store[c.clusterKey()], fake.Object{name: settings}); refusal != nil {
		return refusal
	}
	kind := "UPDATE_CLUSTER"
	if name == "management" {
		kind = "SET_NODE_POOL_MANAGEMENT"
	}
	return c.editPool(kind, func(pool fake.Object) { pool[name] = settings })
}
