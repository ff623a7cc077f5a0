package tfplan2cai

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// labels settles the effective map, which is the one that is sent. The provider copies into it the
// resource's own labels and its default ones, and their marks stay behind.
func (r reader) labels(fields mapping.Fields, f *mapping.Field, m marked, attrs mapping.Object, prefix string) {
	own, shown := m.key(f.Name), mapping.AsObject(attrs[f.Name])
	planned, known := m.key(f.Labels.Effective).value.(mapping.Object)
	if !known {
		planned = r.mergeLabels(fields, f, own, shown)
	}
	effective, others := mapping.Object{}, mapping.Object{}
	for k, v := range planned {
		isOwn := own.key(k).value != nil || mapping.AsObject(own.unknown)[k] == true
		switch {
		case v == nil || f.Sensitive || isOwn && shown[k] == nil:
		case isOwn || v == r.config.provider.settings.Attribution[k]:
			effective[k] = mapping.Text(v)
		default:
			others[k] = mapping.Text(v)
		}
	}
	if f.Labels.Merged != "" && r.config.provider.dropSecretLabels(others) {
		r.withheld = append(r.withheld, defaultLabels)
	}
	for k, v := range others {
		if m.key(f.Labels.Effective).key(k).secret() || r.secrets.foundIn(k) || r.secrets.foundIn(mapping.Text(v)) {
			r.withheld = append(r.withheld, prefix+f.Labels.Effective+"[*]")
		} else {
			effective[k] = v
		}
	}
	var v any = effective
	if len(effective) == 0 && (len(planned) > 0 || own.unknown == true) {
		v = mapping.Unknown
	}
	attrs[f.Labels.Effective] = v
	if merged := mapping.AsObject(attrs[f.Labels.Merged]); merged != nil {
		maps.DeleteFunc(merged, func(k string, _ any) bool { return effective[k] == nil })
	}
}

// mergeLabels works out the effective map where the plan lacks it. Either a label is unknown, or the
// provider is too old to plan the map or to add a label.
func (r reader) mergeLabels(fields mapping.Fields, f *mapping.Field, own marked, shown mapping.Object) mapping.Object {
	if own.unknown == true {
		return nil // any default may be overridden
	}
	p := r.config.provider
	settings := *p.settings
	if blank(own.unknown) {
		settings.Attribution = nil
	}
	for _, name := range []string{defaultLabels, attributionLabel} {
		if f.Labels.Merged != "" && p.computes(name) {
			r.unknown = append(r.unknown, name)
		}
	}
	table := &mapping.Resource{Fields: mapping.Fields{f, fields.Named(f.Labels.Effective)}}
	result, _ := plan.Make(table, &settings, nil, mapping.Object{f.Name: shown}, nil) // the provider has judged the keys
	return mapping.AsObject(result.Planned[f.Labels.Effective])
}

// dropSecretLabels removes what may be sensitive from labels that may be the provider's defaults,
// and reports whether there was any. The other labels stay only if each use of a sensitive variable
// is found in a label of its own. If one is not, it may have been turned into any of them.
func (p *provider) dropSecretLabels(labels mapping.Object) bool {
	if p.secrecy[defaultLabels] == public || len(labels) == 0 {
		return false
	}
	keys := slices.Sorted(maps.Keys(labels))
	found := len(p.labelSecrets) > 0
	for _, text := range p.labelSecrets {
		i := slices.IndexFunc(keys, func(k string) bool {
			return labels[k] != nil && (isUseOf(text, k) || isUseOf(text, mapping.Text(labels[k])))
		})
		if i < 0 {
			found = false
			break
		}
		delete(labels, keys[i])
	}
	if !found {
		clear(labels)
	}
	return true
}

// isUseOf reports whether a text holds a secret, and not by chance.
func isUseOf(secret, text string) bool {
	return text == secret || len(secret) >= longSecret && strings.Contains(text, secret)
}

// usedSecrets returns the texts of the root's sensitive variables, once for each use in an expression.
// It returns none if the expression uses anything else that is not public.
func usedSecrets(trace *tracer, path modulePath, x expression) (texts []string) {
	for _, ref := range x.uses() {
		if trace.reference(path, ref) == public {
			continue
		}
		name, isVariable := strings.CutPrefix(ref, "var.")
		value := trace.doc.variable(name)
		if !isVariable || len(path) > 0 || mapping.IsEmpty(value) {
			return nil
		}
		mapping.Leaves(value, func(leaf any) { texts = append(texts, mapping.Text(leaf)) })
	}
	return texts
}
