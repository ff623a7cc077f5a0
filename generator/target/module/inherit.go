package module

import (
	"strings"

	"github.com/tfloom/tfloom/api"
)

// inheritance is a from that names the shared values of a resource with each. That resource may come
// later in the declaration, so it is resolved once all are known.
type inheritance struct {
	trail inputs
	ref   string
	pos   api.Pos
}

// namesSharedValues reports whether a from starts with NAME_defaults.
func namesSharedValues(ref string) bool {
	name, _, _ := strings.Cut(ref, ".")
	return strings.HasSuffix(name, sharedSuffix)
}

// inherit makes an input take one of those shared values whenever the caller leaves it unset.
func (r *resolver) inherit(v *variant, heir *resource, from inheritance) {
	name, path, _ := strings.Cut(from.ref, ".")
	var source inputs
	for _, res := range v.resources {
		if res.key == nil || res.sharedName() != name {
			continue
		}
		source = r.locate(res, path, from.pos, "from")
		if source == nil {
			return
		}
	}
	if source == nil || heir.key != nil {
		r.Errorf(from.pos, "from names %q, which must go from the shared values of a resource with each to a resource without", from.ref)
		return
	}
	in, value := imply(from.trail), "var."+name+"."+source[0].Name
	for i, step := range source {
		if step.fixed != "" || i < len(source)-1 && step.many() {
			r.Errorf(from.pos, "from names %q, which the caller cannot set or is inside a list", from.ref)
			return
		}
		if i > 0 {
			value = "one(" + value + "[*]." + step.Name + ")"
		}
	}
	if in.constraint(entry) != source[len(source)-1].constraint(entry) {
		r.Errorf(from.pos, "from cannot put %s in %s: they must have the same type", from.ref, in.Path())
		return
	}
	in.inherited, in.inheritedFrom = value, from.ref
}

// orInherited is an input's value in HCL, given the caller's.
func (in *input) orInherited(value string) string {
	if in.inherited == "" {
		return value
	}
	return "(" + value + " != null ? " + value + " : " + in.inherited + ")"
}
