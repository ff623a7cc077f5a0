package compute

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// subnetworkPath resolves a subnetwork in the subnetwork_project beside it.
func subnetworkPath(s *mapping.Scope, v any) string {
	project := cmp.Or(mapping.Text(s.Attrs["subnetwork_project"]), s.Placeholder("project"))
	return s.With(mapping.Object{"host": project}).LinkPath("projects/{{host}}/regions/{{region}}/subnetworks", mapping.Text(v))
}

// SubnetworkPath sends a subnetwork's name as a path.
func SubnetworkPath(s *mapping.Scope, v any) (any, error) { return subnetworkPath(s, v), nil }

// SameSubnetwork compares what SubnetworkPath sends.
func SameSubnetwork(s *mapping.Scope, state, config any) bool {
	return subnetworkPath(s, state) == subnetworkPath(s, config)
}

// SameSubnetworkProject disregards subnetwork_project where the subnetwork's own path says the project.
func SameSubnetworkProject(s *mapping.Scope, state, _ any) bool {
	return !mapping.IsEmpty(state) && state == projectOf(s.Attrs["subnetwork"])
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

// SameRange compares addresses and ranges by value. A size alone, such as /24, is any range of that
// size, and an address alone is the range that starts with it.
func SameRange(_ *mapping.Scope, state, config any) bool {
	haveStart, haveSize, _ := strings.Cut(mapping.Text(state), "/")
	wantStart, wantSize, _ := strings.Cut(mapping.Text(config), "/")
	have, errHave := netip.ParseAddr(haveStart)
	want, errWant := netip.ParseAddr(wantStart)
	switch {
	case errHave != nil:
		return false
	case errWant != nil:
		return wantStart == "" && wantSize != "" && wantSize == haveSize
	case have.Is4():
		return have == want && cmp.Or(haveSize, "32") == cmp.Or(wantSize, "32")
	}
	return have == want && (haveSize == wantSize || haveSize == "" || wantSize == "")
}

func completeAccessConfig(config mapping.Object, kind string) {
	if config["type"] = kind; config["publicPtrDomainName"] != nil {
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
// of its subnetwork, which only a create infers, and the alias ranges that are to come along.
func CompleteInterface(ctx context.Context, run *lifecycle.Run) error {
	body := mapping.AsObject(run.Request.Body)
	completeInterface(body)
	if body["network"] == nil && body["subnetwork"] == nil {
		return nil
	}
	if err := addAliasRanges(run, body); err != nil || body["network"] != nil {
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

func addAliasRanges(run *lifecycle.Run, body mapping.Object) error {
	s := run.Scope()
	list := s.Fields.Named("network_interface")
	for i, nic := range objects(s.Attrs[list.Name]) {
		if nic["name"] == queryOf(run, "networkInterface") {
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
