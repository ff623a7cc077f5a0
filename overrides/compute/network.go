package compute

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// subnetworkPath resolves a subnetwork in the subnetwork_project beside it, or else in the provider's.
func subnetworkPath(s *mapping.Scope, v any) string {
	project := cmp.Or(mapping.Text(s.Attrs["subnetwork_project"]), s.Settings.Values["project"], s.Placeholder("project"))
	return s.With(mapping.Object{"host": project}).LinkPath("projects/{{host}}/regions/{{region}}/subnetworks", mapping.Text(v))
}

// SubnetworkPath sends a subnetwork's name as a path.
func SubnetworkPath(s *mapping.Scope, v any) (any, error) { return subnetworkPath(s, v), nil }

// SameSubnetwork compares what SubnetworkPath sends.
func SameSubnetwork(s *mapping.Scope, state, config any) bool {
	return subnetworkPath(s, state) == subnetworkPath(s, config)
}

// leavesProjectOpen reports whether a configured interface names a subnetwork and not its project.
func leavesProjectOpen(nic mapping.Object) bool {
	return !mapping.IsEmpty(nic["subnetwork"]) && projectOf(nic["subnetwork"]) == "" && mapping.IsEmpty(nic["subnetwork_project"])
}

func inProject(link any, project string) string {
	return strings.Replace(pathOf(link), "projects/"+projectOf(link), "projects/"+project, 1)
}

// findSubnetworks takes a subnetwork from the instance's project if the provider's has none of that name.
func findSubnetworks(ctx context.Context, run *lifecycle.Run) error {
	sent, own := objects(mapping.Dig(run.Request.Body, "networkInterfaces")), run.Scope().Placeholder("project")
	for i, nic := range objects(run.Attrs["network_interface"]) {
		if !leavesProjectOpen(nic) || projectOf(sent[i]["subnetwork"]) == own {
			continue
		}
		providers, err := find(ctx, run, pathOf(sent[i]["subnetwork"]))
		if err != nil {
			return err
		}
		if providers != nil {
			continue
		}
		path := inProject(sent[i]["subnetwork"], own)
		instances, err := find(ctx, run, path)
		if err != nil {
			return err
		}
		if instances != nil {
			sent[i]["subnetwork"] = path
		}
	}
	return nil
}

// KeepNamesake leaves an interface on another project's network of the configured name, unless that
// name is known to be an edit. HashiCorp's provider takes a bare name for a network in any project.
func KeepNamesake(change *lifecycle.Change) error {
	for i, nic := range objects(change.Planned["network_interface"]) {
		address := fmt.Sprintf("network_interface.%d.network", i)
		have := mapping.Text(mapping.Dig(change.Prior, address))
		if nic["network"] != have && nic["network"] == mapping.LastSegment(have) && !change.Created() {
			change.Keep(address, "the network of that name is in the project "+projectOf(have))
		}
	}
	return nil
}

// SameSubnetworkProject disregards subnetwork_project where the subnetwork's own path says the project.
func SameSubnetworkProject(s *mapping.Scope, state, _ any) bool {
	return !mapping.IsEmpty(state) && state == projectOf(s.Attrs["subnetwork"])
}

// PolicyOfAnyAddress reads the security policy of an interface that has only an IPv6 access config too.
func PolicyOfAnyAddress(s *mapping.Scope, v any) (any, error) {
	if v != nil {
		return v, nil
	}
	index := strings.Split(s.Address(""), ".")[1]
	return mapping.Dig(s.Response, "networkInterfaces."+index+".ipv6AccessConfigs.securityPolicy"), nil
}

// RelativePath reads a link from "projects/" on.
func RelativePath(_ *mapping.Scope, v any) (any, error) {
	return cmp.Or(pathOf(v), mapping.Text(v)), nil
}

// ProjectOf reads the project out of a link.
func ProjectOf(_ *mapping.Scope, v any) (any, error) { return projectOf(v), nil }

func projectOf(link any) string {
	project, _, _ := strings.Cut(strings.TrimPrefix(pathOf(link), "projects/"), "/")
	return project
}

// CheckSubnetworkProject refuses a subnetwork's path that is in another project than the one named.
func CheckSubnetworkProject(change *lifecycle.Change) error {
	for i, nic := range objects(change.Config["network_interface"]) {
		named, inPath := mapping.Text(nic["subnetwork_project"]), projectOf(nic["subnetwork"])
		if named != "" && inPath != "" && named != inPath {
			return fmt.Errorf("network_interface.%d.subnetwork_project is %q, but the subnetwork is in %q", i, named, inPath)
		}
	}
	return nil
}

func completeAccessConfig(config mapping.Object, kind string) {
	config["type"] = kind
	if kind == "ONE_TO_ONE_NAT" && config["publicPtrDomainName"] != nil {
		config["setPublicPtr"] = true
	}
}

func completeInterface(nic mapping.Object) {
	for _, config := range objects(nic["accessConfigs"]) {
		completeAccessConfig(config, "ONE_TO_ONE_NAT")
	}
	for _, config := range objects(nic["ipv6AccessConfigs"]) {
		completeAccessConfig(config, "DIRECT_IPV6")
	}
}

// CompleteAccessConfig gives an access config its type, and the flag that a PTR name needs.
func CompleteAccessConfig(_ context.Context, run *lifecycle.Run) error {
	completeInterface(mapping.Object{"accessConfigs": []any{run.Request.Body}})
	return nil
}

// CompleteInterface is CompleteAccessConfig for those of an interface. A move also gets the network
// of its subnetwork, which only a create infers.
func CompleteInterface(ctx context.Context, run *lifecycle.Run) error {
	body := mapping.AsObject(run.Request.Body)
	completeInterface(body)
	if body["network"] == nil && body["subnetwork"] == nil {
		return nil
	}
	if err := completeMove(run, body); err != nil || body["network"] != nil {
		return err
	}
	subnetwork, err := find(ctx, run, pathOf(body["subnetwork"]))
	if err != nil {
		return fmt.Errorf("reading the subnetwork: %w", err)
	}
	if network := pathOf(subnetwork["network"]); network != "" {
		body["network"] = network
	}
	return nil
}

// completeMove adds the alias ranges, and looks for a new subnetwork in the project of the old one.
func completeMove(run *lifecycle.Run, body mapping.Object) error {
	s := run.Scope()
	list := s.Fields.Named("network_interface")
	for i, nic := range objects(s.Attrs[list.Name]) {
		if nic["name"] == queryOf(run, "networkInterface") {
			address := fmt.Sprint(list.Name, ".", i)
			project := projectOf(mapping.Dig(run.Prior, address+".subnetwork"))
			if project != "" && body["subnetwork"] != nil && leavesProjectOpen(mapping.AsObject(mapping.Dig(run.Config, address))) {
				body["subnetwork"] = inProject(body["subnetwork"], project)
			}
			aliases := mapping.Fields{list.Fields.Named("alias_ip_range"), list.Fields.Named("alias_ipv6_range")}
			ranges, err := s.Enter(list, i, nic).Body(aliases, mapping.ForCall)
			mapping.Merge(body, ranges)
			return err
		}
	}
	return nil
}

// NameAccessConfig adds the name of the access config to delete, which is in no attribute. It drops
// the request if the interface has none.
func NameAccessConfig(ctx context.Context, run *lifecycle.Run) error {
	req, name := run.Request, queryOf(run, "networkInterface")
	current, err := run.Fetch(ctx)
	run.Request = nil
	for _, nic := range objects(current["networkInterfaces"]) {
		if config := mapping.First(nic["accessConfigs"]); config != nil && nic["name"] == name {
			req.AddQuery("accessConfig", cmp.Or(mapping.Text(config["name"]), "external-nat"))
			run.Request = req
		}
	}
	return err
}
