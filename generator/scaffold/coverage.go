package scaffold

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// The kinds of gap, in the order of a report.
const (
	WrongType    = "wrong-type"
	NotInAPI     = "not-in-api"
	NowGA        = "now-ga"
	MissingValue = "missing-enum-value"
	MissingField = "missing-field"
)

// Gap is one difference between a definition and its API.
type Gap struct {
	Resource string `json:"resource"`
	Kind     string `json:"kind"`
	// Field is the path in the API's names, which scaffold --field takes.
	Field   string `json:"field"`
	Message string `json:"message"`
	api.Pos
}

// Coverage compares a resource, at the version that has all its fields, with the API.
func Coverage(source Source, r *model.Resource) []Gap {
	c := &coverage{resource: r, selected: map[string]bool{}}
	v := views{read: source.newest().objectOf(r)}
	if source.Beta != nil || r.Product.Version.Name != "ga" {
		v.ga, c.twoVersions = source.GA.objectOf(r), true
	}
	if v.read == nil {
		c.add(NotInAPI, "", r.Def.At("self_link"), "the API has no %s %s", r.Table.Read.Method, r.Table.Read.Path)
		return c.gaps
	}
	if r.MinVersion != "" && v.ga != nil && len(r.Product.Def.Versions) > 1 {
		c.add(NowGA, "", r.Def.At("min_version"), "the resource is %s only, but the GA API has it", r.MinVersion)
	}
	c.block(r.Fields, v, "", r.Def.At("properties"))
	order := []string{WrongType, NotInAPI, NowGA, MissingValue, MissingField}
	slices.SortFunc(c.gaps, func(a, b Gap) int {
		return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), strings.Compare(a.Field, b.Field), strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(c.gaps)
}

type coverage struct {
	resource    *model.Resource
	twoVersions bool
	// selected has the paths that a select key sets.
	selected map[string]bool
	gaps     []Gap
}

func (c *coverage) add(kind, field string, pos api.Pos, format string, args ...any) {
	c.gaps = append(c.gaps, Gap{c.resource.Type, kind, field, fmt.Sprintf(format, args...), pos})
}

// claim is a field and what is left of its path below some object.
type claim struct {
	*model.Field
	path string
}

func claims(fields []*model.Field) (all []claim) {
	for _, f := range fields {
		for _, path := range slices.Compact([]string{f.API, cmp.Or(f.ReadFrom, f.API)}) {
			if path == mapping.Inline {
				all = append(all, claims(f.Children)...)
			} else if path != "" {
				all = append(all, claim{f, path})
			}
		}
	}
	return all
}

func (c *coverage) block(fields []*model.Field, v views, prefix string, pos api.Pos) {
	c.object(claims(fields), v, prefix, pos)
}

// object compares one JSON object with the fields that lie in it. Several may share a key.
func (c *coverage) object(all []claim, v views, prefix string, pos api.Pos) {
	if v.read == nil || v.read.Type == discovery.Any || v.read.Values != nil {
		return
	}
	below, opaque := map[string][]claim{}, map[string]bool{}
	for _, cl := range all {
		key, rest, deeper := strings.Cut(cl.path, ".")
		s := v.property(key)
		switch hooked := cl.Def != nil && cl.Def.CustomExpand+cl.Def.CustomFlatten != ""; {
		case s.read == nil && !hooked && !cl.NoRead && cl.ReadFrom == "":
			c.add(NotInAPI, prefix+key, cl.Pos, "the API has no such field%s", api.Suggest(key, v.names()))
		case s.read == nil:
		case deeper:
			below[key] = append(below[key], claim{cl.Field, rest})
		default:
			c.field(cl.Field, s, prefix+key, hooked)
			below[key], opaque[key] = append(below[key], claims(cl.Children)...), opaque[key] || !cl.Kind.Nested()
			for marker := range cl.Select {
				c.selected[prefix+key+"."+marker] = true
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(v.read.Properties)) {
		s := v.property(key)
		if inner, covered := below[key]; !covered && !c.selected[prefix+key] && (prefix != "" || model.Named(c.resource.Fields, api.Snake(key)) == nil) {
			c.add(MissingField, prefix+key, pos, "%s", c.sketch(s))
		} else if covered && !opaque[key] {
			at := pos
			if len(inner) > 0 && inner[0].Parent != nil {
				at = inner[0].Parent.Pos
			}
			c.object(inner, s.step(inside), prefix+key+".", at)
		}
	}
}

func (c *coverage) sketch(v views) string {
	marks := []string{v.read.Type}
	for word, holds := range map[string]bool{"beta": c.twoVersions && v.ga == nil, "output": v.read.ReadOnly, "deprecated": v.read.Deprecated} {
		if holds {
			marks = append(marks, word)
		}
	}
	slices.Sort(marks[1:])
	return strings.Join(marks, ", ")
}

func (c *coverage) field(f *model.Field, v views, path string, hooked bool) {
	if f.Def == nil {
		return
	}
	if f.MinVersion != "" && f.Def.ExactVersion == "" && v.ga != nil {
		c.add(NowGA, path, f.Def.At("min_version"), "%s is %s only, but the GA API has it", f.Path(), f.MinVersion)
	}
	if hooked || f.Def.Codec != "" && f.Def.Codec != "int64" {
		return
	}
	s := v.read
	if !agrees(f.Kind, f.Elem, s) {
		c.add(WrongType, path, f.Def.At("type"), "%s is %s here, and %s in the API", f.Path(), f.Def.Type, strings.TrimSpace(s.Type+" "+s.Format))
	}
	if s.Item() == nil || len(f.Enum) == 0 || len(s.Item().Enum) == 0 {
		return
	}
	for _, value := range enumValues(s.Item()) {
		if !slices.Contains(f.Enum, value) {
			c.add(MissingValue, path, f.Pos, "%s", value)
		}
	}
	for _, value := range f.Enum {
		if value != "" && !slices.Contains(s.Item().Enum, value) {
			c.add(NotInAPI, path, f.Pos, "the API has no value %s%s", value, api.Suggest(value, s.Item().Enum))
		}
	}
}

func agrees(kind, elem mapping.Kind, s *discovery.Schema) bool {
	switch {
	case s == nil || s.Type == discovery.Any:
		return true
	case kind == mapping.List:
		return s.Type == discovery.Array && agrees(elem, 0, s.Items)
	case kind == mapping.Blocks || elem == mapping.Block:
		return s.Type == discovery.Array && agrees(mapping.Block, 0, s.Items)
	case kind == mapping.Int:
		return s.Type == discovery.Integer || strings.HasSuffix(s.Format, "int64")
	}
	return s.Type == cmp.Or(map[mapping.Kind]string{mapping.String: discovery.String, mapping.Float: discovery.Number, mapping.Bool: discovery.Boolean}[kind], discovery.Object)
}
