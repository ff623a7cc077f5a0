package gke

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

const computeURL = "https://www.googleapis.com/compute/v1/"

// pools returns a call for each pool of the cluster, oldest first.
func (c *call) pools() (pools []*call) {
	prefix := c.on("").poolKey()
	for key := range c.store {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			pools = append(pools, c.on(name))
		}
	}
	slices.SortFunc(pools, func(a, b *call) int {
		if order := slices.Index(c.created, a.poolKey()) - slices.Index(c.created, b.poolKey()); order != 0 {
			return order
		}
		return strings.Compare(a.pool, b.pool)
	})
	return pools
}

func (c *call) showPool() fake.Object { return c.show(c.store[c.poolKey()]) }

func (c *call) showPools() (shown []any) {
	for _, p := range c.pools() {
		shown = append(shown, p.showPool())
	}
	return shown
}

func (c *call) createPool() *fake.Response {
	pool := fake.Child(c.body, "nodePool")
	c = c.on(fake.Text(pool, "name"))
	if on(c.store[c.clusterKey()], "autopilot.enabled") {
		return invalid("Autopilot node pools cannot be accessed or modified.")
	}
	if refusal := c.checkPool(c.store[c.clusterKey()], pool); refusal != nil {
		return refusal
	}
	c.storePool(pool)
	return c.provision("CREATE_NODE_POOL")
}

func (c *call) checkPool(cluster, pool fake.Object) *fake.Response {
	if refusal := c.checkNew(c.pool, c.poolKey()); refusal != nil {
		return refusal
	}
	if refusal := cmp.Or(c.checkPolicy(pool), firstBroken(poolRules, pool), checkAgainstCluster(cluster, pool)); refusal != nil {
		return refusal
	}
	return c.checkNodes(fake.Child(pool, "config"), fake.Child(pool, "config.labels"), fake.Children(pool, "config.taints"))
}

func (c *call) storePool(pool fake.Object) {
	pool["status"] = "PROVISIONING"
	c.completePool(pool)
	c.addOwnTaints(fake.Child(pool, "config"))
	c.store[c.poolKey()] = pool
	c.created = append(slices.DeleteFunc(c.created, func(key string) bool { return key == c.poolKey() }), c.poolKey())
	c.placeGroups(fake.Int(pool, "initialNodeCount"))
}

// completePool adds what a pool takes from the server and from its cluster.
func (c *call) completePool(pool fake.Object) {
	cluster := c.store[c.clusterKey()]
	pool["version"] = resolveVersion(fake.Text(pool, "version"), fake.Text(cluster, "currentMasterVersion"))
	if on(pool, "networkConfig.createPodRange") {
		fill(pool, fake.Object{"networkConfig.podRange": "gke-" + c.pool + "-pods-" + digest(c.poolKey())})
		fake.Set(pool, "networkConfig.podIpv4CidrBlock", allocate(fake.Text(pool, "networkConfig.podIpv4CidrBlock"), "10.96.0.0/14"))
		fake.Set(pool, "networkConfig.createPodRange", nil) // input only
	}
	if subnetwork := fake.Text(pool, "networkConfig.subnetwork"); subnetwork != "" {
		fake.Set(pool, "networkConfig.subnetwork", c.relative(subnetwork, "regions/"+c.region()+"/subnetworks"))
	}
	fill(pool, fake.Object{
		"config": fake.Object{}, "locations": cluster["locations"], "podIpv4CidrSize": 24,
		"management":        fake.Object{"autoRepair": true, "autoUpgrade": true},
		"upgradeSettings":   fake.Object{"maxSurge": 1},
		"maxPodsConstraint": cluster["defaultMaxPodsConstraint"],

		"networkConfig.networkTierConfig.networkTier": "NETWORK_TIER_DEFAULT",
		"networkConfig.podIpv4CidrBlock":              cluster["clusterIpv4Cidr"],
		"networkConfig.podRange":                      fake.At(cluster, "ipAllocationPolicy.clusterSecondaryRangeName"),
		"networkConfig.subnetwork":                    fake.At(cluster, "networkConfig.subnetwork"),
		"networkConfig.enablePrivateNodes":            fake.At(cluster, "networkConfig.defaultEnablePrivateNodes"),
	})
	fill(pool, fake.Object{"upgradeSettings.strategy": "SURGE"})
	for _, network := range fake.Children(pool, "networkConfig.additionalPodNetworkConfigs") {
		fill(network, fake.Object{"maxPodsPerNode.maxPodsPerNode": "32"}) // HashiCorp's provider counts on a limit
	}
	if on(pool, "autoscaling.enabled") {
		fill(pool, fake.Object{"autoscaling.locationPolicy": "BALANCED"})
	}
	if fake.Text(cluster, "workloadIdentityConfig.workloadPool") != "" {
		fill(pool, fake.Object{"config.workloadMetadataConfig.mode": "GKE_METADATA"})
	}
	c.completeConfig(fake.Child(pool, "config"))
}

func groupKey(link any) string { return "compute/" + strings.TrimPrefix(fmt.Sprint(link), computeURL) }

// placeGroups gives the pool an instance group manager in each of its zones and in no other. New
// ones have the given size.
func (c *call) placeGroups(size int) {
	pool := c.store[c.poolKey()]
	var links []any
	for _, zone := range fake.Items(pool, "locations") {
		name := fmt.Sprintf("gke-%s-%s-%s-grp", c.cluster, c.pool, digest([]any{c.clusterKey(), zone}))
		zoneLink := fmt.Sprintf("%sprojects/%s/zones/%s", computeURL, c.project, zone)
		link := zoneLink + "/instanceGroupManagers/" + name
		links = append(links, link)
		if c.store[groupKey(link)] == nil {
			c.store[groupKey(link)] = fake.Clone(fake.Object{
				"kind": "compute#instanceGroupManager", "name": name, "zone": zoneLink, "selfLink": link,
				"instanceGroup": zoneLink + "/instanceGroups/" + name, "targetSize": size, "status": fake.Object{"isStable": true},
			})
		}
	}
	for _, link := range fake.Items(pool, "instanceGroupUrls") {
		if !slices.Contains(links, link) {
			delete(c.store, groupKey(link))
		}
	}
	pool["instanceGroupUrls"] = links
}

// Sizes returns the node count in each zone of the pool with that key.
func Sizes(store fake.Store, key string) (sizes []int) {
	for _, link := range fake.Items(store[key], "instanceGroupUrls") {
		sizes = append(sizes, fake.Int(store[groupKey(link)], "targetSize"))
	}
	return sizes
}

// Resize sets the node count in each zone of the pool with that key, as the autoscaler would.
func Resize(store fake.Store, key string, size int) {
	for _, link := range fake.Items(store[key], "instanceGroupUrls") {
		fake.Merge(store[groupKey(link)], fake.Clone(fake.Object{"targetSize": size}))
	}
}

func (c *call) deletePool() *fake.Response { return c.change("DELETE_NODE_POOL", c.removePool) }

func (c *call) removePool() {
	for _, link := range fake.Items(c.store[c.poolKey()], "instanceGroupUrls") {
		delete(c.store, groupKey(link))
	}
	delete(c.store, c.poolKey())
}
