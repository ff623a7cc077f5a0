package container

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file has the hooks for the pools that a cluster lists in node_pool.

const defaultPool = "default-pool"

func blocks(list any) (objects []mapping.Object) {
	for _, item := range mapping.Items(list) {
		objects = append(objects, mapping.AsObject(item))
	}
	return objects
}

// poolNamed returns one of a cluster's pools, or nil.
func poolNamed(cluster mapping.Object, name any) mapping.Object {
	for _, pool := range blocks(cluster["node_pool"]) {
		if pool["name"] == name {
			return pool
		}
	}
	return nil
}

// NoDefaultPool accepts any node_config that describes no pool. Autopilot ignores it, and once the
// default pool is gone GKE reports another pool's settings in its place.
func NoDefaultPool(s *mapping.Scope, _, _ any) bool {
	cluster := s.Root().Attrs
	othersOnly := len(mapping.Items(cluster["node_pool"])) > 0 && poolNamed(cluster, defaultPool) == nil
	return othersOnly || cluster["remove_default_node_pool"] == true || cluster["enable_autopilot"] == true
}

// SameDefaultPoolVersion compares versions, while there is a default pool to upgrade.
func SameDefaultPoolVersion(s *mapping.Scope, state, config any) bool {
	return NoDefaultPool(s, state, config) || builtin.SameVersion(s, state, config)
}

// dropAutoscalersPools takes the pools that the autoscaler has made out of a response, if the cluster
// declares its own. It must declare them if it has neither initial_node_count nor Autopilot.
func dropAutoscalersPools(state, response mapping.Object) {
	declares := len(mapping.Items(state["node_pool"])) > 0 &&
		mapping.IsEmpty(state["initial_node_count"]) && state["enable_autopilot"] != true
	if !declares {
		return
	}
	response["nodePools"] = slices.DeleteFunc(slices.Clone(mapping.Items(response["nodePools"])), func(pool any) bool {
		return mapping.Dig(pool, "autoscaling.autoprovisioned") == true && poolNamed(state, mapping.Dig(pool, "name")) == nil
	})
}

// ReadPoolGroups completes the read of each pool in node_pool.
func ReadPoolGroups(ctx context.Context, run *lifecycle.Run) error {
	if run.Attrs["skip_node_pool_refresh"] == true {
		run.Attrs["node_pool"] = []any{}
	}
	keepUntracked(run)
	s := run.Scope()
	for i, pool := range blocks(run.Attrs["node_pool"]) {
		if err := readGroups(ctx, run, s.Enter(s.Fields.Named("node_pool"), i, pool)); err != nil {
			return err
		}
	}
	return nil
}

// sameSet reports whether two lists are known to have the same texts.
func sameSet(a, b any) bool {
	return !mapping.HasUnknown(b) &&
		slices.Equal(slices.Sorted(slices.Values(mapping.Texts(a))), slices.Sorted(slices.Values(mapping.Texts(b))))
}

// ownZones returns the zones that the configuration gives the i'th pool, or nil.
func ownZones(config mapping.Object, i int) any {
	if zones := mapping.Dig(config, fmt.Sprintf("node_pool.%d.node_locations", i)); !mapping.IsEmpty(zones) {
		return zones
	}
	return nil
}

// PoolsFollowZones plans for GKE to move every pool when the cluster's zones change.
func PoolsFollowZones(change *lifecycle.Change) error {
	if change.Prior == nil || sameSet(change.Prior["node_locations"], change.Planned["node_locations"]) {
		return nil
	}
	var pools []any
	for i, pool := range blocks(change.Planned["node_pool"]) {
		pool = maps.Clone(pool) // it may be state's own
		if pool == nil {
			return nil // which pools there are is not yet known
		}
		pool["instance_group_urls"], pool["managed_instance_group_urls"] = mapping.Unknown, mapping.Unknown
		if ownZones(change.Config, i) == nil {
			pool["node_locations"] = mapping.Unknown
		}
		pools = append(pools, pool)
	}
	if pools != nil {
		change.Planned["node_pool"] = pools
	}
	return nil
}

// RestorePoolZones then moves back each pool that has zones of its own.
func RestorePoolZones(ctx context.Context, run *lifecycle.Run) error {
	if sameSet(run.Prior["node_locations"], run.Attrs["node_locations"]) {
		return nil
	}
	for i, pool := range blocks(run.Attrs["node_pool"]) {
		zones := ownZones(run.Config, i)
		sentAlready := !sameSet(poolNamed(run.Prior, pool["name"])["node_locations"], zones)
		if zones == nil || sentAlready {
			continue
		}
		const path = "projects/{{project}}/locations/{{location}}/clusters/{{name}}/nodePools/{{pool}}"
		url, err := run.URL(run.Scope().With(mapping.Object{"pool": pool["name"]}), path)
		if err != nil {
			return err
		}
		operation, err := run.Provider.Client.Do(ctx, run.NewRequest(http.MethodPut, url, mapping.Object{"locations": zones}))
		if err == nil {
			_, err = run.Await(ctx, operation)
		}
		if err != nil {
			return fmt.Errorf("moving the pool %s back to its own zones: %w", pool["name"], err)
		}
	}
	return nil
}
