package plan

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// labels plans the outputs beside a labels or annotations field. The effective map is the one
// that is sent: it keeps what others have put on the object, and loses only the keys that have left
// the configuration.
func (p *planner) labels(s *mapping.Scope, f *mapping.Field, at place) {
	names, prior := f.Labels, at.before.Attrs
	if mapping.HasUnknown(s.Attrs[f.Name]) {
		s.Attrs[names.Effective] = mapping.Unknown
		if names.Merged != "" {
			s.Attrs[names.Merged] = mapping.Unknown
		}
		return
	}

	owned, ownedBefore := mapping.Object{}, mapping.AsObject(prior[f.Name])
	effective := mapping.Object{}
	maps.Copy(effective, mapping.AsObject(prior[names.Effective]))
	if names.Merged != "" {
		ownedBefore = mapping.AsObject(prior[names.Merged])
		for k, v := range s.Settings.DefaultLabels {
			owned[k] = v
		}
		for k, v := range s.Settings.Attribution {
			_, had := effective[k]
			if names.Attribution && (had || p.creating || s.Settings.AttributeAlways) {
				owned[k] = v
			}
		}
	}
	for k, v := range mapping.AsObject(s.Attrs[f.Name]) {
		if v != nil {
			owned[k] = v
		}
	}
	for _, k := range slices.Sorted(maps.Keys(ownedBefore)) {
		if _, stays := owned[k]; stays {
			continue
		}
		switch {
		case p.private.Imported && names.Merged != names.Effective:
			p.Warnings = append(p.Warnings, fmt.Sprintf("%s: the key %q came with the import and is not in the configuration. "+
				"It stays on the object, and Terraform stops tracking it.", s.Address(f.Name), k))
		default:
			delete(effective, k)
		}
	}
	maps.Copy(effective, owned)
	if !p.creating {
		effective = s.Settings.KeepIgnored(effective, mapping.AsObject(prior[names.Effective]))
	}
	if names.Merged != "" {
		s.Attrs[names.Merged] = owned
	}
	s.Attrs[names.Effective] = effective
}
