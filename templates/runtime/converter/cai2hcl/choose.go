package cai2hcl

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// input stands for a value that the user must supply: a secret, or a required one that is missing.
type input struct{}

// chooser picks the attributes that belong in a configuration.
type chooser struct {
	fromServer bool
	sendZeros  bool
	// missing has the paths of the attributes that the asset's plan does not show.
	missing []string
	prefix  string
}

// choose returns the configuration for attributes as read.
func (r *resource) choose(s *mapping.Scope, fromServer bool) mapping.Object {
	config := chooser{fromServer: fromServer, sendZeros: r.Mapping.SendZeros, missing: r.asset.missing}.block(s, r.Mapping.Fields)
	for _, f := range r.Mapping.Fields {
		// What is neither in the name nor in the data is only the provider's default.
		if f.API == "" && f.ReadFrom == "" && r.named[f.Name] == nil && reflect.DeepEqual(s.Attrs[f.Name], f.Default) {
			delete(config, f.Name)
		}
	}
	require(r.Mapping.Fields, config)
	return config
}

// block takes the provider's own fields, which line up with the scope's adjusted ones.
func (c chooser) block(s *mapping.Scope, fields mapping.Fields) mapping.Object {
	config := mapping.Object{}
	for _, f := range fields {
		v := s.Attrs[f.Name]
		switch {
		case f.Output || f.WriteOnly:
			continue
		case !f.Kind.Nested() && f.Unset(v) && slices.Contains(c.missing, c.prefix+f.Name):
			v = input{}
		case serverWouldChoose(s, f, v):
			continue
		case c.fromServer && f.Computed && s.IsServerOwned(f):
			continue
		case f.Kind.Nested():
			v = c.blocks(s, f)
		default:
			v = c.leaf(f, v)
		}
		if v != nil {
			config[f.Name] = v
		}
	}
	return config
}

// serverWouldChoose reports whether leaving an attribute out gives the same value, as the server's default.
func serverWouldChoose(s *mapping.Scope, f *mapping.Field, v any) bool {
	if f.ServerDefault == nil || f.Required {
		return false
	}
	if f.Default != nil && !reflect.DeepEqual(f.Default, v) {
		return false // the provider would send its own default
	}
	return s.Same(f, v, f.ServerDefault) && s.Same(f, f.ServerDefault, v)
}

func (c chooser) blocks(s *mapping.Scope, f *mapping.Field) any {
	var items []any
	c.prefix += f.Name + "."
	for i, item := range mapping.Items(s.Attrs[f.Name]) {
		config := c.block(s.Enter(f, i, mapping.AsObject(item)), f.Fields)
		if len(config) > 0 || f.Present() || f.Required || f.Kind != mapping.Block {
			require(f.Fields, config)
			items = append(items, config)
		}
	}
	if items == nil {
		return nil
	}
	return items
}

func (c chooser) leaf(f *mapping.Field, v any) any {
	text, _ := v.(string)
	sent := f.SendEmpty || f.Nullable || c.sendZeros
	switch {
	case f.Sensitive && !mapping.IsEmpty(v), cai.HasPlaceholder(text):
		return input{}
	case !mapping.IsEmpty(v):
		return v
	case f.Kind >= mapping.Map || f.Kind == mapping.String && (mapping.IsEmpty(f.Default) || v == nil):
		return nil
	case v == nil:
		// JSON leaves a zero out, and so leaving the attribute out would give its default instead.
		dropped := c.fromServer && f.ReadPath() != "" && !f.Nullable || !c.fromServer && f.API != "" && !f.NoWrite && !sent
		if dropped && !mapping.IsEmpty(f.Default) && f.ServerDefault == nil {
			return mapping.Zero(f.Kind)
		}
		return nil
	case f.Required, f.Nullable, !mapping.IsEmpty(f.Default), f.ServerDefault != nil, sent && (f.Computed || !c.fromServer):
		return v
	}
	return nil
}

// require adds the required attributes that a block lacks.
func require(fields mapping.Fields, config mapping.Object) {
	for _, f := range fields {
		if f.Required && config[f.Name] == nil {
			config[f.Name] = least(f)
		}
	}
}

// least returns the least that can be written for a field.
func least(f *mapping.Field) any {
	switch {
	case f.Kind.Nested():
		config := mapping.Object{}
		require(f.Fields, config)
		return []any{config}
	case f.Kind == mapping.String || f.Sensitive || f.ReadPath() == "":
		return input{}
	}
	return mapping.Zero(f.Kind)
}

// obey makes a configuration pass the schema's rules between attributes. A server returns both of
// two spellings, where a configuration may have only one: the first in the table stays. It returns
// the paths of the values that had to go.
func (r *resource) obey(config, attrs mapping.Object) (lost []string) {
	set := func(path string) bool { return mapping.Dig(config, path) != nil }
	drop := func(path string) {
		block, name := holder(config, path)
		if !mapping.IsEmpty(block[name]) {
			lost = append(lost, path)
		}
		delete(block, name)
	}
	for _, rule := range r.Rules {
		if rule.Conflicts == nil || !set(rule.Path) {
			continue
		}
		if mapping.IsEmpty(mapping.Dig(config, rule.Path)) && slices.ContainsFunc(rule.Conflicts, set) {
			drop(rule.Path)
			continue
		}
		for _, other := range rule.Conflicts {
			drop(other)
		}
	}
	for _, rule := range r.Rules {
		if rule.With != nil && set(rule.Path) {
			for _, other := range rule.With {
				r.supply(config, attrs, other)
			}
		}
		if block, _ := holder(config, rule.Path); rule.OneOf != nil && block != nil && !slices.ContainsFunc(rule.OneOf, set) {
			// One that the asset holds is the best choice.
			held := slices.IndexFunc(rule.OneOf, func(path string) bool {
				f := fieldAt(r.Mapping.Fields, path)
				return f != nil && !f.Unset(mapping.Dig(attrs, path))
			})
			r.supply(config, attrs, rule.OneOf[max(held, 0)])
		}
	}
	return lost
}

// supply writes an attribute that a rule asks for, if its block is there.
func (r *resource) supply(config, attrs mapping.Object, path string) {
	block, name := holder(config, path)
	f := fieldAt(r.Mapping.Fields, path)
	if block == nil || f == nil || block[name] != nil {
		return
	}
	block[name] = f.OrServerDefault(mapping.Dig(attrs, path))
	if f.Kind.Nested() || f.Sensitive || f.Unset(block[name]) {
		block[name] = least(f)
	}
}

// holder returns the block that a path ends in, or nil, and the path's last step.
func holder(config mapping.Object, path string) (mapping.Object, string) {
	dot := strings.LastIndexByte(path, '.')
	if dot < 0 {
		return config, path
	}
	return mapping.First(mapping.Dig(config, path[:dot])), path[dot+1:]
}

func fieldAt(fields mapping.Fields, path string) (f *mapping.Field) {
	for name := range strings.SplitSeq(path, ".") {
		f = fields.Named(name)
		if f == nil {
			return nil
		}
		fields = f.Fields
	}
	return f
}
