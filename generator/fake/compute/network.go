package compute

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

var aliasLists = []string{"aliasIpRanges", "aliasIpv6Ranges"}

// connect gives an interface its links, its addresses and its defaults.
func (c *call) connect(nic fake.Object) *fake.Response {
	dropEmpty(nic)
	region := "regions/" + regionOf(c.zone)
	for name, prefix := range map[string]string{"network": "global/networks/", "subnetwork": region + "/subnetworks/"} {
		if reference := fake.Text(nic, name); reference != "" && !strings.Contains(reference, "/") {
			nic[name] = prefix + reference
		}
	}
	if refusal := cmp.Or(c.link(nic, "network", "networks"), c.link(nic, "subnetwork", "subnetworks"), c.link(nic, "networkAttachment", "networkAttachments")); refusal != nil {
		return refusal
	}
	if subnetwork := fake.Text(nic, "subnetwork"); subnetwork != "" {
		fake.Fill(nic, fake.Object{"network": lookup(c.store, pathOf(subnetwork))["network"]})
	}
	fake.Fill(nic, fake.Object{"network": c.resolve("networks", "global/networks/default")})
	network := fake.Text(nic, "network")
	fake.Fill(nic, fake.Object{
		"kind": "compute#networkInterface", "stackType": "IPV4_ONLY", "networkIP": c.address("10.128"),
		"subnetwork": linkBase + "projects/" + projectOf(network) + "/" + region + "/subnetworks/" + fake.LastSegment(network),
	})

	for _, name := range aliasLists {
		ranges := fake.Children(nic, name)
		for _, alias := range ranges {
			switch cidr := fake.Text(alias, "ipCidrRange"); {
			case strings.HasPrefix(cidr, "/"): // only a size: the server picks the range
				c.serial++
				alias["ipCidrRange"] = fmt.Sprintf("10.4.%d.0%s", c.serial%256, cidr)
			case !strings.ContainsAny(cidr, "/:"):
				alias["ipCidrRange"] = cidr + "/32"
			}
		}
		slices.SortFunc(ranges, func(a, b fake.Object) int {
			return strings.Compare(fake.Text(a, "ipCidrRange"), fake.Text(b, "ipCidrRange"))
		})
		put(nic, name, ranges)
	}
	return c.expose(nic)
}

// expose completes an interface's external addresses.
func (c *call) expose(nic fake.Object) *fake.Response {
	if len(fake.Items(nic, "accessConfigs")) > 1 {
		return invalid("resource.accessConfigs", nic["name"], "An interface has at most one access config.")
	}
	for _, config := range fake.Children(nic, "accessConfigs") {
		fake.Fill(config, fake.Object{"type": "ONE_TO_ONE_NAT", "name": "external-nat", "natIP": c.address("198.18"), "networkTier": "PREMIUM"})
	}
	for _, config := range fake.Children(nic, "ipv6AccessConfigs") {
		fake.Fill(config, fake.Object{"type": "DIRECT_IPV6", "name": "external-ipv6", "externalIpv6": "2001:db8:0:0:0:0:0:0", "externalIpv6PrefixLength": 96})
		nic["ipv6AccessType"] = "EXTERNAL"
	}
	for _, config := range append(fake.Children(nic, "accessConfigs"), fake.Children(nic, "ipv6AccessConfigs")...) {
		config["kind"] = "compute#accessConfig"
		// The description says that an IPv6 access config does not use the flag.
		if config["type"] == "ONE_TO_ONE_NAT" && fake.Text(config, "publicPtrDomainName") != "" && config["setPublicPtr"] != true {
			return invalid("resource.publicPtrDomainName", config["publicPtrDomainName"], "It needs setPublicPtr.")
		}
	}
	return nil
}

func (a *API) address(prefix string) string {
	a.serial++
	return fmt.Sprintf("%s.%d.%d", prefix, 100+a.serial/250%150, 2+a.serial%250)
}

func findInterface(vm fake.Object, name string) (fake.Object, *fake.Response) {
	for _, nic := range fake.Children(vm, "networkInterfaces") {
		if nic["name"] == name {
			return nic, nil
		}
	}
	return nil, invalid("networkInterface", name, "The instance has no such interface.")
}

// onInterface hands over the interface that the query names.
func onInterface(handle func(c *call, vm, nic fake.Object) *fake.Response) handler {
	return func(c *call, vm fake.Object) *fake.Response {
		nic, refusal := findInterface(vm, c.Query.Get("networkInterface"))
		if refusal != nil {
			return refusal
		}
		return handle(c, vm, nic)
	}
}

// updateInterface is a patch: a list that is absent stays, and an empty one clears.
func updateInterface(c *call, vm, nic fake.Object) *fake.Response {
	if refusal := checkFingerprint("interface", fake.Text(c.Body, "fingerprint"), nic); refusal != nil {
		return refusal
	}
	old := fake.Clone(nic)
	// Only a create infers the network, which is why Magic Modules looks it up for a move.
	if subnetwork := lookup(c.store, pathOf(c.resolve("subnetworks", fake.Text(c.Body, "subnetwork")))); subnetwork != nil {
		if c.Body["network"] == nil && subnetwork["network"] != nic["network"] {
			return invalid("resource.subnetwork", c.Body["subnetwork"], "The subnetwork is not in the interface's network.")
		}
	}
	if fake.Text(c.Body, "network")+fake.Text(c.Body, "subnetwork") != "" {
		nic["network"], nic["subnetwork"] = c.Body["network"], c.Body["subnetwork"]
	}
	copyKeys(nic, c.Body, append([]string{"stackType", "igmpQuery", "ipv6Address", "internalIpv6PrefixLength", "ipv6AccessConfigs"}, aliasLists...)...)
	if refusal := c.connect(nic); refusal != nil {
		return refusal
	}
	address := fake.Text(c.Body, "networkIP")
	if nic["network"] != old["network"] || nic["subnetwork"] != old["subnetwork"] {
		if nic["networkIP"] = address; vm["status"] != terminated {
			return stillRunning(c)
		}
		return c.connect(nic)
	}
	if address != "" && address != old["networkIP"] {
		return invalid("resource.networkIP", address, "The address changes only together with the network or subnetwork.")
	}
	for _, name := range aliasLists {
		if before, after := fake.Children(old, name), fake.Children(nic, name); hasNew(before, after) && hasNew(after, before) {
			return invalid("resource."+name, "", "Alias ranges cannot be added and removed in one request.")
		}
	}
	return nil
}

// hasNew reports whether after holds a range that before does not.
func hasNew(before, after []fake.Object) bool {
	return slices.ContainsFunc(after, func(a fake.Object) bool {
		return !slices.ContainsFunc(before, func(b fake.Object) bool { return a["ipCidrRange"] == b["ipCidrRange"] })
	})
}

func addAccessConfig(c *call, _, nic fake.Object) *fake.Response {
	put(nic, "accessConfigs", append(fake.Children(nic, "accessConfigs"), c.Body))
	return c.expose(nic)
}

func updateAccessConfig(c *call, _, nic fake.Object) *fake.Response {
	for _, config := range append(fake.Children(nic, "accessConfigs"), fake.Children(nic, "ipv6AccessConfigs")...) {
		if config["name"] == c.Body["name"] {
			config["setPublicPtr"], config["publicPtrDomainName"] = c.Body["setPublicPtr"], c.Body["publicPtrDomainName"]
			dropEmpty(config)
			return c.expose(nic)
		}
	}
	return invalid("resource.name", c.Body["name"], "The interface has no such access config.")
}

func deleteAccessConfig(c *call, _, nic fake.Object) *fake.Response {
	configs := fake.Children(nic, "accessConfigs")
	if len(configs) == 0 || configs[0]["name"] != c.Query.Get("accessConfig") {
		return invalid("accessConfig", c.Query.Get("accessConfig"), "The interface has no such access config.")
	}
	delete(nic, "accessConfigs")
	return nil
}

// setSecurityPolicy puts a policy on every access config of some interfaces, or takes it off.
func setSecurityPolicy(c *call, vm fake.Object) *fake.Response {
	refusal := c.link(c.Body, "securityPolicy", "securityPolicies")
	for _, name := range fake.Items(c.Body, "networkInterfaces") {
		nic, missing := findInterface(vm, fmt.Sprint(name))
		configs := append(fake.Children(nic, "accessConfigs"), fake.Children(nic, "ipv6AccessConfigs")...)
		if len(configs) == 0 {
			return cmp.Or(missing, invalid("networkInterfaces", name, "A security policy needs an external address."))
		}
		for _, config := range configs {
			if delete(config, "securityPolicy"); fake.Text(c.Body, "securityPolicy") != "" {
				config["securityPolicy"] = c.Body["securityPolicy"]
			}
		}
	}
	return refusal
}
