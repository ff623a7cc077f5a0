package cai2hcl

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// writer writes one resource, and the variables that it needs.
type writer struct {
	*resource
	variables, block lines
}

// write returns the blocks of a resource. With no id there is no import block.
func (r *resource) write(config mapping.Object, id string) []byte {
	w := &writer{resource: r}
	w.block.open("resource", r.Mapping.Type, r.label)
	if provider := r.provider(config); provider != "" {
		w.block.set("provider", provider)
		w.block.add("")
	}
	w.body(r.Mapping.Fields, config, "")
	if id != "" {
		w.block.add("")
		w.block.open("import")
		w.block.set("to", r.Mapping.Type+"."+r.label)
		w.block.set("id", quote(id))
		w.block.add("}")
	}
	return append(w.variables, w.block...).format()
}

// provider names the provider that a configuration needs, if the default one will not do.
func (r *resource) provider(config mapping.Object) string {
	for _, rule := range r.Rules {
		if rule.Provider != "" && holds(config, rule.Path) {
			return rule.Provider
		}
	}
	return r.Provider
}

// holds reports whether any block on a path has its last attribute.
func holds(config mapping.Object, path string) bool {
	name, rest, deeper := strings.Cut(path, ".")
	if !deeper {
		return config[name] != nil
	}
	return slices.ContainsFunc(mapping.Items(config[name]), func(item any) bool { return holds(mapping.AsObject(item), rest) })
}

// body writes attributes and then blocks, each in the table's order, and closes its own block.
func (w *writer) body(fields mapping.Fields, config mapping.Object, prefix string) {
	start := len(w.block)
	for _, f := range fields {
		v := config[f.Name]
		if v == nil || f.Kind.Nested() {
			continue
		}
		if _, asked := v.(input); asked {
			w.block.set(f.Name, "var."+w.variable(f, prefix+f.Name))
		} else {
			w.block.set(f.Name, "")
			w.block.value(v)
		}
	}
	for _, f := range fields {
		if !f.Kind.Nested() {
			continue
		}
		for i, item := range mapping.Items(config[f.Name]) {
			if len(w.block) > start {
				w.block.add("")
			}
			inner := prefix + f.Name + "."
			if f.Kind != mapping.Block {
				inner += mapping.Text(i) + "."
			}
			w.block.open(f.Name)
			w.body(f.Fields, mapping.AsObject(item), inner)
		}
	}
	w.block.add("}")
}

// variable declares an input for an attribute, and returns its name.
func (w *writer) variable(f *mapping.Field, address string) string {
	name := w.Mapping.Type + "-" + w.label + "-" + strings.ReplaceAll(address, ".", "-")
	w.variables.open("variable", name)
	w.variables.set("description", quote("The "+address+" of "+w.Mapping.Type+"."+w.label+"."))
	if f.Sensitive {
		w.variables.set("sensitive", "true")
		w.warnf("%s is sensitive; set the variable %s", address, name)
	} else {
		w.warnf("the asset does not give %s; set the variable %s", address, name)
	}
	w.variables.add("}")
	w.variables.add("")
	return name
}
