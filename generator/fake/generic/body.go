package generic

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file finds an object's values in a request's body, whatever form the definition gives that.

// listOfOne is the wrapper that puts an object in an array.
const listOfOne = "[]"

// bodyUnder returns a copy of the object that the request has under a wrapper, or an empty one.
func (x *exchange) bodyUnder(wrapper string) fake.Object {
	if wrapper != listOfOne {
		return unwrap(wrapper, x.Body)
	}
	if len(x.List) != 1 {
		return fake.Object{}
	}
	return unwrap("", fake.AsObject(x.List[0]))
}

// payload returns the object that a request carries. A hook may have put it under its own name.
func (x *exchange) payload(h hit) fake.Object {
	r, body := h.resource, x.bodyUnder(h.wrapper())
	for key, v := range body {
		if strings.EqualFold(key, r.Name) && fake.AsObject(v) != nil && misfit(r.Fields, fake.Object{key: v}) > 0 {
			body = fake.AsObject(v)
			break
		}
	}
	for name, v := range fake.Clone(h.given) {
		if f := model.Named(r.Fields, name); f != nil && f.API != "" && fake.At(body, f.API) == nil {
			fake.Set(body, f.API, v)
		}
	}
	return body
}

// misfit counts the keys of a body that none of the fields has.
func misfit(fields []*model.Field, body fake.Object) (n int) {
	for key := range body {
		if !slices.ContainsFunc(fields, func(f *model.Field) bool { return f.API == key || strings.HasPrefix(f.API, key+".") }) {
			n++
		}
	}
	return n
}

// wrapper returns what the request has the object under.
func (r *route) wrapper() string {
	switch r.action {
	case create:
		return r.resource.Table.RequestWrapper
	case update:
		return r.call.Wrapper
	}
	return ""
}

var textOrPlaceholder = regexp.MustCompile(`"(?:\\.|[^"\\])*"|\{\{[^{}"]*\}\}`)

// bodyTemplate returns the JSON of a with_body hook, in which each placeholder is text. For any other
// hook, or none, it returns nil.
func bodyTemplate(r *model.Resource, slot *lifecycle.StepHook) (template any) {
	if slot == nil {
		return nil
	}
	hook := r.HookIn(slot)
	if hook == nil || hook.Builtin != "WithBody" {
		return nil
	}
	quoted := textOrPlaceholder.ReplaceAllStringFunc(fake.AsText(hook.Args[0]), func(part string) string {
		if part[0] == '"' {
			return part
		}
		return `"` + part + `"`
	})
	decoder := json.NewDecoder(strings.NewReader(quoted))
	decoder.UseNumber()
	_ = decoder.Decode(&template) // resolving the definition has checked it
	return template
}

// fitTemplate reports whether a value has all that a template has, and notes what its placeholders stand for.
func fitTemplate(template, have any, into fake.Object) bool {
	switch template := template.(type) {
	case string:
		if pieces := mapping.Pieces(template); len(pieces) == 1 && pieces[0].Name != "" {
			into[pieces[0].Name] = have
			return true
		}
		texts := values{}
		fits := compile(template, `(.*)`).capture(fake.AsText(have), texts, strings.Clone)
		for name, text := range texts {
			into[name] = text
		}
		return fits
	case []any:
		items := fake.AsList(have)
		for i, inner := range template {
			if len(items) != len(template) || !fitTemplate(inner, items[i], into) {
				return false
			}
		}
		return true
	case fake.Object:
		for key, inner := range template {
			if !fitTemplate(inner, fake.AsObject(have)[key], into) {
				return false
			}
		}
		return true
	}
	return fake.AsText(template) == fake.AsText(have)
}

// withBody adds to a hit what its body says of the object. It reports false if the body is for another request.
func (x *exchange) withBody(h hit) (_ hit, fits bool) {
	h.given = fake.Object{}
	if h.template != nil && !fitTemplate(h.template, x.JSON(), h.given) {
		return h, false
	}
	named := fake.Clone(h.given)
	if h.call != nil {
		// Calls that share an address each take their own part, so one whose constants differ still counts.
		fitTemplate(h.call.Body, x.bodyUnder(h.call.Wrapper), named)
	}
	for name, v := range named {
		isText := v != nil && fake.AsObject(v) == nil && fake.AsList(v) == nil && v != ""
		if isText && h.values[name] == "" && slices.Contains(x.locators(h.resource), name) {
			h.values[name] = fake.AsText(v)
		}
	}
	return h, true
}

// byBody narrows the hits where one resource has several requests at an address. The body of a read or a
// delete has nothing but its template, which tells it from the others.
func (x *exchange) byBody(hits []hit) []hit {
	hasOnlyTemplate := func(h hit) bool { return h.template != nil && (h.action == read || h.action == remove) }
	isExact := func(h hit) bool {
		for key := range x.Body {
			table := h.resource.Table
			isExtra := key == table.IdempotencyToken || table.Paging != nil && within(table.Paging.Parameter, key)
			if _, inTemplate := fake.AsObject(h.template)[key]; !inTemplate && !isExtra {
				return false
			}
		}
		return true
	}
	return slices.DeleteFunc(slices.Clone(hits), func(h hit) bool {
		return slices.ContainsFunc(hits, func(other hit) bool {
			switch {
			case !h.sharesAddress(other):
				return false
			case hasOnlyTemplate(h):
				return !isExact(h)
			}
			return hasOnlyTemplate(other) && isExact(other)
		})
	})
}

// sharesAddress reports whether another action on the same resource fits a request just as well.
func (h hit) sharesAddress(other hit) bool {
	return other.resource == h.resource && other.literal == h.literal && other.action != h.action
}
