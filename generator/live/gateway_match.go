package live

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file reads the provider's requests back into the definitions' terms.

// match returns what an endpoint's placeholders stand for in a call, if the call is to that endpoint.
func (d *door) match(to lifecycle.Endpoint, c *call) (map[string]string, bool) {
	if to.Method != c.Method {
		return nil, false
	}
	values, matches := matchAddress(d.basePath+to.Path, c.address)
	if matches {
		maps.Copy(values, c.inHost)
	}
	return values, matches
}

func matchAddress(template, address string) (map[string]string, bool) {
	wantPath, wantQuery, _ := strings.Cut(template, "?")
	path, rawQuery, _ := strings.Cut(address, "?")
	// A value may hold slashes, but one that does not is preferred.
	const anyValue = `([^/]+|.+)`
	var pattern strings.Builder
	for _, piece := range mapping.Pieces(wantPath) {
		pattern.WriteString(regexp.QuoteMeta(piece.Text))
		if piece.Name != "" {
			pattern.WriteString(anyValue)
		}
	}
	found := regexp.MustCompile("^" + pattern.String() + "$").FindStringSubmatch(path)
	if found == nil {
		return nil, false
	}
	values := map[string]string{}
	for i, name := range mapping.Placeholders(wantPath) {
		values[name], _ = url.PathUnescape(found[i+1]) // the server has parsed the address
	}
	query, _ := url.ParseQuery(rawQuery) // what cannot be read gives no value
	for pair := range strings.SplitSeq(wantQuery, "&") {
		name, want, _ := strings.Cut(pair, "=")
		if isFixed := name != "" && len(mapping.Placeholders(name)) == 0; isFixed && !query.Has(name) {
			return nil, false
		}
		inQuery, _ := mapping.Parse(mapping.EscapedPlaceholders(want), query.Get(name))
		maps.Copy(values, inQuery)
	}
	return values, true
}

func updateEndpoints(r *model.Resource) (all []lifecycle.Endpoint) {
	for _, call := range r.Table.Calls {
		all = append(all, lifecycle.Endpoint{Method: call.Method, Path: call.Path})
	}
	return all
}

// updates reports whether a call has the form of one of a resource's updates.
func (d *door) updates(r *model.Resource, c *call) bool {
	return slices.ContainsFunc(updateEndpoints(r), func(to lifecycle.Endpoint) bool {
		_, matches := d.match(to, c)
		return matches
	})
}

// onlyReads reports whether a call changes nothing. A POST is a read if only a read has its address.
func (d *door) onlyReads(c *call) bool {
	if c.Method != http.MethodPost {
		return c.Method == http.MethodGet || c.Method == http.MethodHead
	}
	reads := false
	for _, r := range d.product.Resources {
		_, creates := d.match(r.Table.Create, c)
		_, deletes := d.match(r.Table.Delete, c)
		if creates || deletes || d.updates(r, c) {
			return false
		}
		_, matches := d.match(r.Table.Read, c)
		reads = reads || matches
	}
	return reads
}

// planned returns the object that a call would make, or nil if it has the form of no create. Of several
// resources, it takes the one that is expected, and then the one with the most fixed text in its address, and
// then the one with the most keys in the body.
func (d *door) planned(c *call) (o *Object) {
	var best []int
	for _, r := range d.product.Resources {
		table := r.Table
		values, matches := d.match(table.Create, c)
		isParentsUpdate := table.Nested != nil && table.Nested.Patch
		if !matches || r.IAMOnly || isParentsUpdate {
			continue
		}
		attrs := sentIn(r, unwrapped(table.RequestWrapper, c.json))
		fit := []int{0, len(mapping.FillAll(table.Create.Path, "")), len(attrs)}
		if expected, _ := d.expected.Load(d.labelIn(c)); expected == r.Type {
			fit[0] = 1
		}
		if slices.Compare(fit, best) > 0 {
			o, best = &Object{Resource: r, Attrs: attrs, session: d.session}, fit
			o.takeAddress(values)
		}
	}
	if o != nil {
		o.takeAddress(d.checkedAddress(o, c))
	}
	return o
}

// checkedAddress returns the values in the read by which the provider has seen that an object's name is
// free. They are more exact than those in the create, which may lack some or spell them for a body.
func (d *door) checkedAddress(o *Object, c *call) map[string]string {
	name := o.Resource.Table.OwnName()
	if name == nil || name.Output {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, address := range slices.Backward(d.missed) {
		values, matches := matchAddress(d.basePath+o.Resource.Table.Read.Path, address)
		isSent := o.Attrs[name.Name] != nil || Mentions([]any{c.address, c.json}, strings.ToLower(values[name.Name]))
		if matches && isSent && o.agreesWith(values) {
			return values
		}
	}
	return nil
}

// sentIn returns the JSON that a body has for each of a resource's top-level fields.
func sentIn(r *model.Resource, body any) mapping.Object {
	attrs := mapping.Object{}
	for _, f := range r.Fields {
		if v := mapping.Dig(body, f.API); v != nil && f.API != "" && f.Settable() {
			attrs[f.Name] = v
		}
	}
	return attrs
}

func unwrapped(wrapper string, body any) any {
	if wrapper == "" || wrapper == "[]" {
		return body // Dig steps into a list
	}
	return mapping.Dig(body, wrapper)
}

func (o *Object) takeAddress(values map[string]string) {
	for name, text := range values {
		if f := model.Named(o.Resource.Fields, name); f != nil {
			o.Attrs[name], _ = mapping.Scalar(f.Kind, text) // what is no name leaves it unknown
		}
	}
}

// agreesWith reports whether the values in an address are the object's, as far as it has them.
func (o *Object) agreesWith(values map[string]string) bool {
	return !slices.ContainsFunc(AddressFields(o.Resource), func(f *model.Field) bool {
		text, given := values[f.Name]
		return given && o.Attrs[f.Name] != nil && !sameName(text, mapping.Text(o.Attrs[f.Name]))
	})
}

// sameName takes a name for a path that ends in it, and ignores case, as a server may.
func sameName(a, b string) bool {
	a, b = "/"+strings.ToLower(a), "/"+strings.ToLower(b)
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}

// newNames returns the parts of an object's address to which an update gives another value.
func (d *door) newNames(c *call, o *Object) mapping.Object {
	renamed := mapping.Object{}
	_, rawQuery, _ := strings.Cut(c.address, "?")
	query, _ := url.ParseQuery(rawQuery) // what cannot be read gives no value
	for _, call := range o.Resource.Table.Calls {
		if _, matches := d.match(lifecycle.Endpoint{Method: call.Method, Path: call.Path}, c); !matches {
			continue
		}
		for _, f := range AddressFields(o.Resource) {
			place, carried := f.API, f.Call == call.Name
			for _, route := range f.Update {
				if route.Call == call.Name {
					place, carried = cmp.Or(route.As, f.API), true
				}
			}
			sent := mapping.Text(mapping.Dig(unwrapped(call.Wrapper, c.json), place))
			if parameter, inQuery := strings.CutPrefix(place, "?"); inQuery {
				sent = query.Get(parameter)
			}
			if carried && sent != "" && !sameName(sent, mapping.Text(o.Attrs[f.Name])) {
				renamed[f.Name], _ = mapping.Scalar(f.Kind, sent) // what is no name leaves it unknown
			}
		}
	}
	return renamed
}
