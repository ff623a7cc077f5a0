package gke

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

func (c *call) createCluster() *fake.Response {
	cluster := fake.Child(c.body, "cluster")
	c.cluster = fake.Text(cluster, "name")
	if refusal := c.storeCluster(cluster); refusal != nil {
		return refusal
	}
	return c.provision("CREATE_CLUSTER")
}

func (c *call) storeCluster(cluster fake.Object) *fake.Response {
	if refusal := c.checkNew(c.cluster, c.clusterKey()); refusal != nil {
		return refusal
	}
	if refusal := firstBroken(createRules, cluster); refusal != nil {
		return refusal
	}
	if on(cluster, "autopilot.enabled") {
		if c.zonal() {
			return invalid("Autopilot clusters must be regional clusters.") // the guide on regional clusters
		}
		delete(cluster, "nodeConfig") // the reference says that Autopilot does not recognise it
	}
	pools, count := fake.Children(cluster, "nodePools"), fake.Int(cluster, "initialNodeCount")
	switch {
	case len(pools) > 0 && (count > 0 || cluster["nodeConfig"] != nil):
		return invalid("A cluster with nodePools must have neither initialNodeCount nor nodeConfig.")
	case len(pools) == 0 && count <= 0 && !on(cluster, "autopilot.enabled"):
		return invalid("Cluster.initial_node_count must be greater than zero.")
	case len(pools) == 0:
		pools = []fake.Object{{"name": "default-pool", "initialNodeCount": max(count, 1), "config": cluster["nodeConfig"]}}
	}
	delete(cluster, "nodePools")
	delete(cluster, "nodeConfig")
	c.initCluster(cluster)
	if refusal := firstBroken(clusterRules, cluster); refusal != nil {
		return refusal
	}
	for _, pool := range pools {
		if refusal := c.on(fake.Text(pool, "name")).checkPool(cluster, pool); refusal != nil {
			return refusal
		}
	}
	c.store[c.clusterKey()] = fake.Clone(cluster)
	for _, pool := range pools {
		c.on(fake.Text(pool, "name")).storePool(fake.Clone(pool))
	}
	return nil
}

// showCluster adds what a cluster reports of its pools. Its nodeConfig is the first one's.
func (c *call) showCluster() fake.Object {
	shown := c.show(c.store[c.clusterKey()])
	shown["labelFingerprint"] = c.labelFingerprint()
	fake.Set(shown, "maintenancePolicy.resourceVersion", c.maintenanceVersion())
	if len(c.pools()) == 0 {
		return shown
	}
	shown["nodePools"] = c.showPools()
	var links []any
	nodes := 0
	for _, pool := range fake.Children(shown, "nodePools") {
		links = append(links, fake.Items(pool, "instanceGroupUrls")...)
	}
	for _, link := range links {
		nodes += fake.Int(c.store[groupKey(link)], "targetSize")
	}
	first := fake.Children(shown, "nodePools")[0]
	shown["nodeConfig"], shown["currentNodeVersion"], shown["instanceGroupUrls"] = first["config"], first["version"], links
	if nodes > 0 {
		shown["currentNodeCount"] = nodes
	}
	return shown
}

func (c *call) labelFingerprint() string {
	return digest(fake.Child(c.store[c.clusterKey()], "resourceLabels"))
}

func (c *call) maintenanceVersion() string {
	return digest(fake.At(c.store[c.clusterKey()], "maintenancePolicy"))
}

func (c *call) listClusters() *fake.Response {
	var shown []any
	for _, key := range slices.Sorted(maps.Keys(c.store)) {
		path, ours := strings.CutPrefix(key, Name+"/")
		if at, _ := parse(path); ours && at.route == "clusters/*" && at.project == c.project && (c.location == "-" || at.location == c.location) {
			one := *c
			one.address = at
			shown = append(shown, one.showCluster())
		}
	}
	return listing("clusters", shown)
}

func (c *call) deleteCluster() *fake.Response {
	return c.change("DELETE_CLUSTER", func() {
		for _, p := range c.pools() {
			p.removePool()
		}
		delete(c.store, c.clusterKey())
	})
}
