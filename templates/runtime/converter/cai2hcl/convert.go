// Package cai2hcl turns assets into Terraform configuration, with an import block for each. It reads
// an asset as the provider reads an object that it imports.
package cai2hcl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/converter/jsonfile"
	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Options adjust a conversion. The zero value is ready to use.
type Options struct {
	// Warn is told of everything that is left out, in the assets' order.
	Warn func(message string)
}

// source is an asset, however its object is held.
type source struct {
	name, assetType, parent string
	policy                  *cai.IAMPolicy
	unread, missing         []string
	listingCut              bool
	// object is nil if the asset has no resource.
	object func() (mapping.Object, error)
}

// resource is one asset on its way to a resource block.
type resource struct {
	asset *source
	*form
	// named has what the asset's name spells out.
	named mapping.Object
	// policy is set if the block is for the asset's policy or one binding of it, and not for the object.
	policy *iam.Policy
	// childLists has the keys of the data that list objects with resources of their own.
	childLists []any
	label      string
	text       []byte
	// notes says what of the asset is not in the configuration. They are written before the block,
	// and are among the warnings.
	notes, warnings []string
}

func (r *resource) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, oneLine(r.asset.name+": "+fmt.Sprintf(format, args...)))
}

func (r *resource) notef(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
	r.warnf(format, args...)
}

// noteAll makes one note of a list of paths, unless that is empty.
func (r *resource) noteAll(what string, paths []string) {
	if len(paths) > 0 {
		r.notef("%s: %s", what, strings.Join(slices.Compact(slices.Sorted(slices.Values(paths))), ", "))
	}
}

// Convert returns formatted HCL for the assets, in their order.
func Convert(registry cai.Registry, assets []cai.Asset, opts *Options) ([]byte, error) {
	parts, err := convert(registry, sources(assets, func(data mapping.Object) (mapping.Object, error) { return data, nil }), opts)
	return slices.Concat(parts...), err
}

// ConvertRaw is Convert for many assets. It decodes one object at a time, and leaves the text in parts.
func ConvertRaw(registry cai.Registry, assets []cai.RawAsset, opts *Options) ([][]byte, error) {
	return convert(registry, sources(assets, func(raw json.RawMessage) (data mapping.Object, err error) {
		if raw == nil {
			return nil, nil
		}
		if err := jsonfile.Decode(raw, &data); err != nil {
			return nil, fmt.Errorf("resource.data: %w", err)
		}
		return data, nil
	}), opts)
}

func sources[D any](assets []cai.AssetOf[D], decode func(D) (mapping.Object, error)) []*source {
	list := make([]*source, len(assets))
	for i, a := range assets {
		list[i] = &source{
			name: a.Name, assetType: a.Type, policy: a.IAMPolicy,
			unread: a.Unread, missing: a.TfplanMissing, listingCut: a.ListingCut,
		}
		if a.Resource != nil {
			data := a.Resource.Data
			list[i].parent, list[i].object = a.Resource.Parent, func() (mapping.Object, error) { return decode(data) }
		}
	}
	return list
}

func convert(registry cai.Registry, assets []*source, opts *Options) (parts [][]byte, err error) {
	forms := formsOf(registry)
	found := make([][]*resource, len(assets))
	_ = cai.Each(len(assets), func(i int) error {
		r := &resource{asset: assets[i]}
		r.identify(forms[r.asset.assetType])
		found[i] = append([]*resource{r}, r.grants(forms[r.asset.assetType])...)
		r.noteAll("not converted, as no resource stands for it", r.asset.unread)
		r.noteAll("the asset comes from a plan that does not show", r.asset.missing)
		if r.asset.listingCut {
			r.notef("the listing is cut short after this asset: it has a nextPageToken, and the next page is not in the input")
		}
		return nil
	})
	resources := slices.Concat(found...)
	managed := label(resources)
	if err := cai.Each(len(resources), func(i int) error {
		r := resources[i]
		if err := r.convert(managed); err != nil {
			return fmt.Errorf("%s: %w", r.asset.name, err)
		}
		*r = resource{text: r.text, warnings: r.warnings} // the rest can be freed
		return nil
	}); err != nil {
		return nil, err
	}

	warn, blankLine := cmp.Or(opts, &Options{}).Warn, []byte("\n")
	for _, r := range resources {
		if r.text != nil {
			parts = append(parts, blankLine, r.text)
		}
		for _, warning := range r.warnings {
			if warn != nil {
				warn(warning)
			}
		}
	}
	return parts[min(1, len(parts)):], nil
}

// convert takes the names of all the assets that get a resource.
func (r *resource) convert(managed map[string]bool) error {
	if r.form == nil {
		r.text = r.comments(r.asset.name + ": ")
		return nil
	}
	if r.policy != nil {
		r.text = r.write(r.grant())
		return nil
	}
	data, err := r.asset.object()
	if err != nil {
		return err
	}
	s, fromServer, err := r.read(data)
	if s == nil {
		r.text = r.comments(r.asset.name + ": ")
		return r.withoutSecrets(err, data)
	}
	r.leaveChildren(s, managed)
	read := mapping.AsObject(mapping.Known(s.Attrs))
	s.HideServerValues(nil, &mapping.PrivateState{})
	id := r.importID(s)
	config := r.choose(s, fromServer)
	r.noteAll("not converted, as no attribute reads it", r.unreadKeys(data, s, config, fromServer))
	r.noteAll("left to the server, which adds or manages it", dropped(r.Mapping.Fields, []any{read}, []any{config}, ""))
	r.noteAll("left out, as it cannot be set together with what is written", r.obey(config, s.Attrs))
	r.text = r.write(config, id)
	return nil
}

// leaveChildren takes out an object's list of its children, if any has a resource of its own. The
// object must not manage them too.
func (r *resource) leaveChildren(s *mapping.Scope, managed map[string]bool) {
	for _, f := range r.Mapping.Fields {
		if f.Kind != mapping.Blocks || !f.Computed {
			continue
		}
		children := mapping.Items(s.Attrs[f.Name])
		var unmanaged []string
		for _, child := range children {
			if name := f.API + "/" + mapping.Text(mapping.Dig(child, "name")); !managed[r.asset.name+"/"+name] {
				unmanaged = append(unmanaged, name)
			}
		}
		if len(unmanaged) < len(children) {
			delete(s.Attrs, f.Name)
			r.childLists = append(r.childLists, f.API)
			r.noteAll("not converted, as it has no asset and the others have resources of their own", unmanaged)
		}
	}
}

// importID returns "" if the object cannot be imported.
func (r *resource) importID(s *mapping.Scope) string {
	if r.ImportID == "" {
		r.notef("no import block: %s cannot be imported", r.Mapping.Type)
		return ""
	}
	for _, name := range mapping.Placeholders(r.ImportID) {
		if text := s.Placeholder(name); text == "" || cai.HasPlaceholder(text) {
			r.notef("no import block: the asset does not give its %s", name)
			return ""
		}
	}
	return s.Render(r.ImportID)
}
