package tfplan2cai

import (
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/iam"
)

// group is the resources behind one asset. object is nil if the plan has only the asset's policy.
type group struct {
	object *resource
	iam    []*resource
}

// gather groups resources by their asset, in the plan's order.
func gather(resources []resource) (groups []*group) {
	byName := map[string]*group{}
	for i := range resources {
		r := &resources[i]
		if r.def == nil {
			continue
		}
		key := r.def.AssetType() + " " + r.path
		g := byName[key]
		if g != nil && g.object != nil && r.def.IAM == nil {
			r.warnf("its asset has the same name as that of %s", g.object.Address)
			g = nil
		}
		if g == nil {
			g = &group{}
			byName[key], groups = g, append(groups, g)
		}
		if r.def.IAM == nil {
			g.object = r
		} else {
			g.iam = append(g.iam, r)
		}
	}
	return groups
}

// assemble returns the assets that the plan changes. An asset's unchanged resources come along, so
// that it is whole.
func (c converter[D]) assemble(resources []resource, ancestry hierarchy) ([]cai.AssetOf[D], error) {
	groups := slices.DeleteFunc(gather(resources), func(g *group) bool {
		if g.object != nil && g.object.wanted {
			return false
		}
		stays := g.object != nil || slices.ContainsFunc(g.iam, func(r *resource) bool { return !r.deleted })
		return !stays || !slices.ContainsFunc(g.iam, func(r *resource) bool { return r.wanted })
	})
	assets := make([]cai.AssetOf[D], len(groups))
	if err := cai.Each(len(groups), func(i int) (err error) {
		assets[i], err = c.asset(groups[i])
		return err
	}); err != nil {
		return nil, err
	}
	unplaced := map[string]bool{}
	for i, g := range groups {
		r, asset := g.first(), &assets[i]
		ancestors, known := ancestry.above(r.holder)
		asset.Ancestors, asset.AncestryPath = ancestors, ancestryPath(ancestors)
		if asset.Resource != nil {
			asset.Resource.Parent = "//cloudresourcemanager.googleapis.com/" + ancestors[0]
		}
		if !known && len(ancestry) > 0 && !unplaced[r.holder] {
			unplaced[r.holder] = true
			r.warnf("the ancestry of %s is not known", r.holder)
		}
	}
	slices.SortStableFunc(assets, func(a, b cai.AssetOf[D]) int { return strings.Compare(a.Name, b.Name) })
	return assets, nil
}

func (g *group) first() *resource {
	if g.object != nil {
		return g.object
	}
	return g.iam[0]
}

func (c converter[D]) asset(g *group) (asset cai.AssetOf[D], err error) {
	def := g.first().def
	asset = cai.AssetOf[D]{Name: "//" + def.Service.Host + "/" + g.first().path, Type: def.AssetType()}
	if g.object != nil && !g.object.wanted {
		// It is needed after all, for the sake of its policy.
		if err := c.load(g.object, c.target); err != nil {
			return asset, err
		}
		if err := c.fill(g.object); err != nil {
			return asset, err
		}
	}
	if g.object != nil {
		api, _, _ := strings.Cut(def.Service.Host, ".")
		asset.TfplanAddress, asset.TfplanMissing = []string{g.object.Address}, g.object.missing()
		asset.Resource = &cai.ResourceOf[D]{
			Version: def.Service.Version, DiscoveryName: def.Kind, Data: g.object.data.(D),
			DiscoveryDocumentURI: "https://www.googleapis.com/discovery/v1/apis/" + api + "/" + def.Service.Version + "/rest",
		}
	}
	asset.IAMPolicy = policyOf(g.iam)
	if asset.IAMPolicy != nil && !g.hasWholePolicy() {
		g.iam[0].warnf("the asset's policy has only the grants in this plan, and the object may have others")
		asset.TfplanMissing = append(asset.TfplanMissing, cai.MissingFromPolicy+"bindings")
	}
	for _, r := range g.iam {
		asset.TfplanAddress = append(asset.TfplanAddress, r.Address)
		if r.deleted {
			continue
		}
		r.report(nil)
		for _, path := range r.missing() {
			asset.TfplanMissing = append(asset.TfplanMissing, cai.MissingFromPolicy+path)
		}
	}
	asset.TfplanMissing = distinct(asset.TfplanMissing)
	return asset, nil
}

// hasWholePolicy reports whether the plan decides every grant: it sets the policy, or makes the object.
func (g *group) hasWholePolicy() bool {
	if g.object != nil && slices.Contains(g.object.Values.Actions, tfjson.ActionCreate) {
		return true
	}
	return slices.ContainsFunc(g.iam, func(r *resource) bool { return r.def.IAM.Kind == iam.PolicyKind && !r.deleted })
}
