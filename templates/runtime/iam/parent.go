// Package iam manages the access policy of an object: whole, one role at a time, or one member at a
// time. A Parent says where the policy is, and the three resources are tables that follow from it.
package iam

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Parent is a kind of object that has a policy.
type Parent struct {
	Product *lifecycle.Product
	// Type is the object's Terraform type, which starts the names of the IAM resources.
	Type       string
	Deprecated string

	// Path is the object's path. Each placeholder is an attribute of the IAM resources.
	Path string
	// Attribute is the placeholder that names the object. Its value may have any of the Formats.
	Attribute string
	Formats   []string
	// Defaulted has the attributes that the object's long name or the provider can supply.
	Defaulted []string
	// ShortName keeps the object's name in state, where otherwise its path is kept.
	ShortName bool

	// Fetch and Set have what follows Path, such as :getIamPolicy.
	Fetch, Set lifecycle.Endpoint
	Version    int
	// VersionIn is where a fetch asks for Version: a dotted path in the body, or ?name for the query.
	VersionIn string
	// Wrapper is the key that a write puts the policy under, and Mask the updateMask beside it.
	Wrapper, Mask string

	Equal        mapping.EqualHook
	Retry, Abort []rest.RetryHook
	RetryRules   []rest.Rule
}

// Attributes lists the placeholders of the path, each once.
func (p *Parent) Attributes() []string {
	var names []string
	for _, name := range mapping.Placeholders(p.Path) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Optional reports whether the object's long name or the provider can supply an attribute.
func (p *Parent) Optional(name string) bool { return slices.Contains(p.Defaulted, name) }

// Arguments divides the attributes into those that must be given and those that need not.
func (p *Parent) Arguments() (required, optional []string) {
	return slices.DeleteFunc(p.Attributes(), p.Optional), slices.DeleteFunc(p.Attributes(), func(name string) bool { return !p.Optional(name) })
}

// Locate gives the value of each placeholder of the path. What the object's name spells out comes
// first, then the other attributes, then the provider's settings.
func (p *Parent) Locate(settings *mapping.Settings, attrs mapping.Object) (mapping.Object, error) {
	parts := mapping.Object{}
	for _, name := range p.Attributes() {
		parts[name] = mapping.Text(attrs[name])
	}
	if written := mapping.Text(attrs[p.Attribute]); written != "" {
		spelt, ok := p.parse(written)
		if !ok {
			return nil, fmt.Errorf("%s is %q, which matches none of these forms:\n  %s", p.Attribute, written, strings.Join(p.Formats, "\n  "))
		}
		for name, text := range spelt {
			parts[name] = text
		}
	}
	s := new(mapping.Resource).Scope(settings, parts)
	for _, name := range p.Attributes() {
		text := s.Placeholder(name)
		if setting := s.Setting(name); setting != "" || p.Optional(name) {
			text = mapping.LastSegment(cmp.Or(text, setting))
		}
		parts[name] = text
		if text == "" {
			return nil, fmt.Errorf("%s is not set, and neither %s nor the provider supplies it", name, p.Attribute)
		}
	}
	return parts, nil
}

// parse reads an object's name: its path, a link that ends in that, or one of the formats.
func (p *Parent) parse(written string) (map[string]string, bool) {
	_, path, isLink := strings.Cut(written, "//")
	for _, format := range p.Formats {
		if !isLink {
			if parts, ok := mapping.Parse(format, written); ok {
				return parts, true
			}
		} else if parts, ok := mapping.Parse("{{%base}}/"+format, path); ok && mapping.Pieces(format)[0].Name == "" {
			return parts, true
		}
	}
	return nil, false
}

// PathOf returns the path of the object that some attributes name.
func (p *Parent) PathOf(settings *mapping.Settings, attrs mapping.Object) (string, error) {
	parts, err := p.Locate(settings, attrs)
	return new(mapping.Resource).Scope(settings, parts).Render(p.Path), err
}

// same reports whether two spellings name one object.
func (p *Parent) same(s *mapping.Scope, state, config any) bool {
	path := func(name any) (string, error) {
		attrs := mapping.Copy(s.Attrs)
		attrs[p.Attribute] = name
		return p.PathOf(s.Settings, attrs)
	}
	have, errHave := path(state)
	want, errWant := path(config)
	return errHave == nil && errWant == nil && have == want || p.Equal != nil && p.Equal(s, state, config)
}
