package plugin

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// propose gives the object that Terraform asks a provider to plan: the configuration, in which each
// computed attribute that is unset keeps its prior value.
func (b Block) propose(prior, config cty.Value) cty.Value {
	if config.IsNull() || len(b) == 0 {
		return config
	}
	values := make(map[string]cty.Value, len(b))
	for name, a := range b {
		had := cty.NullVal(a.Type)
		if !prior.IsNull() {
			had = prior.GetAttr(name)
		}
		values[name] = a.propose(had, config.GetAttr(name))
	}
	return cty.ObjectVal(values)
}

func (a *Attribute) propose(prior, config cty.Value) cty.Value {
	switch {
	case a.WriteOnly:
		return cty.NullVal(a.Type)
	case a.Computed && config.IsNull() && !a.wasWritten(prior):
		return prior
	case a.Inner == nil || config.IsNull():
		return config
	case a.Type.IsObjectType():
		return a.Inner.propose(prior, config)
	case config.LengthInt() == 0:
		return config
	}
	none := cty.NullVal(a.Type.ElementType())
	if a.Type.IsMapType() {
		entries := config.AsValueMap()
		for key, entry := range entries {
			had := none
			if !prior.IsNull() && prior.HasIndex(cty.StringVal(key)).True() {
				had = prior.Index(cty.StringVal(key))
			}
			entries[key] = a.Inner.propose(had, entry)
		}
		return cty.MapVal(entries)
	}
	items, unpaired := config.AsValueSlice(), itemsOf(prior)
	for i, item := range items {
		// A list's items pair up in order. A set's item pairs with one that it could have led to.
		had := none
		pair := slices.IndexFunc(unpaired, func(old cty.Value) bool {
			return a.Type.IsListType() || a.Inner.propose(old, item).RawEquals(old)
		})
		if pair >= 0 {
			had = unpaired[pair]
			unpaired = slices.Delete(unpaired, pair, pair+1)
		}
		items[i] = a.Inner.propose(had, item)
	}
	return collect(a.Type, items)
}

// wasWritten reports whether a value of an optional attribute holds something that only a
// configuration can have put there.
func (a *Attribute) wasWritten(v cty.Value) bool {
	if !a.Optional || a.Inner == nil {
		return false
	}
	return slices.ContainsFunc(itemsOf(v), func(item cty.Value) bool {
		for name, inner := range a.Inner {
			held := item.GetAttr(name)
			if !held.IsNull() && (!inner.Computed || inner.wasWritten(held)) {
				return true
			}
		}
		return false
	})
}

// itemsOf returns the objects in the value of a nested block.
func itemsOf(v cty.Value) []cty.Value {
	switch {
	case v.IsNull() || !v.IsKnown():
		return nil
	case v.Type().IsObjectType():
		return []cty.Value{v}
	}
	return v.AsValueSlice()
}

// withEmptyBlocks makes each list of blocks that is null empty, as Terraform does with what it reads.
func (b Block) withEmptyBlocks(v cty.Value) cty.Value {
	if v.IsNull() || len(b) == 0 {
		return v
	}
	values := v.AsValueMap()
	for name, a := range b {
		if !a.IsBlock || a.Type.IsMapType() {
			continue
		}
		items := itemsOf(values[name])
		for i, item := range items {
			items[i] = a.Inner.withEmptyBlocks(item)
		}
		values[name] = collect(a.Type, items)
	}
	return cty.ObjectVal(values)
}

// ignoring gives the configuration with the prior value at each path, as ignore_changes does.
func (b Block) ignoring(paths []cty.Path, prior, config cty.Value) cty.Value {
	if len(paths) == 0 || prior.IsNull() {
		return config
	}
	// The function returns no error.
	config, _ = cty.Transform(config, func(at cty.Path, v cty.Value) (cty.Value, error) {
		if had, err := at.Apply(prior); err == nil && slices.ContainsFunc(paths, at.Equals) {
			return had, nil
		}
		return v, nil
	})
	return b.withoutOutputs(config)
}

// withoutOutputs clears the attributes that a configuration cannot set.
func (b Block) withoutOutputs(v cty.Value) cty.Value {
	if v.IsNull() || len(b) == 0 {
		return v
	}
	values := v.AsValueMap()
	for name, a := range b {
		switch {
		case !a.Optional && !a.Required:
			values[name] = cty.NullVal(a.Type)
		case a.IsBlock && !a.Type.IsMapType():
			items := itemsOf(values[name])
			for i, item := range items {
				items[i] = a.Inner.withoutOutputs(item)
			}
			values[name] = collect(a.Type, items)
		}
	}
	return cty.ObjectVal(values)
}
