package api

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"
)

// MainCall names the resource's own update, under update_calls and in a field's update.
const MainCall = "update"

// providersHeaders carry credentials or frame the request, so no definition sets them.
var providersHeaders = []string{
	"Authorization", "Proxy-Authorization", "Host", "Content-Length", "Transfer-Encoding", "Connection",
}

func (v validator) headers(src *Source, headers map[string]string) {
	pos, seen := src.At("headers"), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		canonical := http.CanonicalHeaderKey(name)
		switch {
		case !httpguts.ValidHeaderFieldName(name):
			v.Errorf(pos, "headers has %q, which is not a header's name", name)
		case slices.Contains(providersHeaders, canonical):
			v.Errorf(pos, "headers cannot set %s, which the provider takes care of", name)
		case seen[canonical]:
			v.Errorf(pos, "headers has %s twice; case means nothing in a header's name", canonical)
		case strings.ContainsFunc(headers[name], unicode.IsControl):
			v.Errorf(pos, "the header %s cannot hold a line break or another control character", name)
		}
		seen[canonical] = true
		v.template(src, "headers", headers[name])
	}
}

func (v validator) paging(p *Paging) {
	if p == nil {
		return
	}
	for key, path := range map[string]string{"parameter": strings.TrimPrefix(p.Parameter, "?"), "next": p.Next} {
		if p.Has(key) && slices.Contains(strings.Split(path, "."), "") {
			v.Errorf(p.At(key), "%s must be a name or a dotted path, but is %q", key, path)
		}
	}
	if p.ByItems && (p.Parameter == "" || p.Next != "") {
		v.Errorf(p.At("by_items"), "by_items says what parameter counts, so it needs parameter and cannot go with next")
	}
}

// mainCall checks the call that configures the main update.
func (v validator) mainCall(r *Resource, call *Call) {
	switch {
	case r.Immutable:
		v.Errorf(call.At("name"), "the name update belongs to the main update, which an immutable resource lacks; give this call another")
	case call.Separate:
		v.Errorf(call.At("separate"), "the main update sends its fields together, so it cannot be separate")
	case call.Verb == http.MethodDelete:
		v.Errorf(call.At("verb"), "the main update cannot be a DELETE")
	case call.Verb != "" && call.Verb != cmp.Or(r.UpdateVerb, call.Verb):
		v.Errorf(call.At("verb"), "the main update has the verb %s here and %s in update_verb; keep one", call.Verb, r.UpdateVerb)
	case call.URL != "" && r.UpdateURL != "":
		v.Errorf(call.At("url"), "the main update has a path both here and in update_url; keep one")
	}
}

// changesField reports whether a route is a way to change its field. An immutable field may travel with a
// group, to say what the others belong to, or be left out of the main update.
func (route *Route) changesField() bool {
	return route.Group == "" && (route.Call != MainCall || route.Send != "nothing")
}

// HoldsJSONText reports whether the field is text that spells the API's JSON.
func (f *Field) HoldsJSONText() bool { return f.Type == "String" && f.Codec == "json" }
