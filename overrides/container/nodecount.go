// Package container holds the hooks of Google Kubernetes Engine's resources.
package container

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// ReadInstanceGroups completes the read of a pool.
func ReadInstanceGroups(ctx context.Context, run *lifecycle.Run) error {
	keepUntracked(run)
	return readGroups(ctx, run, run.Scope())
}

// readGroups sets node_count and managed_instance_group_urls. A pool has no live count, so that is the
// mean size of its instance groups, of which there is one in each zone.
func readGroups(ctx context.Context, run *lifecycle.Run, pool *mapping.Scope) error {
	groups, nodes := []any{}, int64(0)
	links := mapping.Items(pool.Attrs["instance_group_urls"])
	if pool.Attrs["ignore_node_count_changes"] == true || run.Attrs["ignore_node_count_changes"] == true {
		links = nil
	}
	for _, link := range links {
		manager, err := readManager(ctx, run, mapping.Text(link))
		if rest.IsNotFound(err) {
			continue // the link is stale, or the group is Autopilot's
		} else if err != nil {
			return fmt.Errorf("counting the nodes of %s: %w", link, err)
		}
		size, _ := mapping.Scalar(mapping.Int, manager["targetSize"])
		count, _ := size.(int64) // a size of 0 may be left out
		groups, nodes = append(groups, mapping.Text(manager["instanceGroup"])), nodes+count
	}
	pool.Attrs["managed_instance_group_urls"] = groups
	if len(groups) > 0 {
		pool.Attrs["node_count"] = nodes / int64(len(groups))
	} else if pool.Attrs["node_count"] == nil {
		pool.Attrs["node_count"] = pool.Attrs["initial_node_count"]
	}
	return nil
}

// readManager takes only names from the link. The token goes to the provider's own Compute endpoint,
// whatever host the link has.
func readManager(ctx context.Context, run *lifecycle.Run, link string) (mapping.Object, error) {
	const path = "projects/{{project}}/zones/{{zone}}/instanceGroupManagers/{{name}}"
	names, ok := mapping.Parse("{{%base}}/"+path, link)
	endpoint := run.Provider.Endpoints["compute"]
	if !ok || endpoint == "" {
		run.Warnf("node_count does not cover %s, which this provider cannot read.", link)
		return nil, &rest.Error{Status: http.StatusNotFound}
	}
	url, err := run.Scope().With(mapping.Object{"project": names["project"], "zone": names["zone"], "name": names["name"]}).URL(endpoint + path)
	if err != nil {
		return nil, err
	}
	manager, err := run.ReadMember(ctx, run.NewRequest(http.MethodGet, url, nil))
	if err == nil && manager["instanceGroup"] == nil {
		return nil, errors.New("the response cannot be an instance group manager") // it would count as no nodes
	}
	return manager, err
}
