package generic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Behaviour is the quirks of one resource.
type Behaviour []*Quirk

// Of returns the quirks of a JSON path. The empty path stands for the whole resource.
func (b Behaviour) Of(path string) Behaviour {
	return slices.DeleteFunc(slices.Clone(b), func(q *Quirk) bool { return q.Field != path })
}

// Paths lists the paths that have quirks, each before those inside it.
func (b Behaviour) Paths() (paths []string) {
	for _, q := range b {
		if q.Field != "" {
			paths = append(paths, q.Field)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// in returns the quirks whose condition holds in an object.
func (b Behaviour) in(object fake.Object) Behaviour {
	return slices.DeleteFunc(slices.Clone(b), func(q *Quirk) bool { return !q.holdsIn(object) })
}

func (q Quirk) holdsIn(object fake.Object) bool {
	return q.WhenSet == "" || !isZero(fake.At(object, q.WhenSet))
}

// Joined returns one quirk that has the single-valued keys of all. Of two that differ, the later counts.
func (b Behaviour) Joined() (all Quirk) {
	for _, q := range b {
		all.Required = all.Required || q.Required
		all.Chosen = all.Chosen || q.Chosen
		all.Merges = all.Merges || q.Merges
		all.Reverse = all.Reverse || q.Reverse
		all.NeverReturned = all.NeverReturned || q.NeverReturned
		all.OnlyInCreate = all.OnlyInCreate || q.OnlyInCreate
		all.OnCreate = cmp.Or(q.OnCreate, all.OnCreate)
		all.OnUpdate = cmp.Or(q.OnUpdate, all.OnUpdate)
		all.Omitted = cmp.Or(q.Omitted, all.Omitted)
		all.OnNull = cmp.Or(q.OnNull, all.OnNull)
		all.OnEmpty = cmp.Or(q.OnEmpty, all.OnEmpty)
		all.Case = cmp.Or(q.Case, all.Case)
		all.Masked = cmp.Or(q.Masked, all.Masked)
		all.Wrapper = cmp.Or(q.Wrapper, all.Wrapper)
		all.Gone = cmp.Or(q.Gone, all.Gone)
		if q.Default != nil {
			all.Default = q.Default
		}
	}
	return all
}

// Whole returns what is said of the whole resource.
func (b Behaviour) Whole() Quirk { return b.Of("").Joined() }

// Wrapper returns the path under which responses hold the object, and whether a quirk gives one.
func (b Behaviour) Wrapper() (path string, given bool) {
	path = b.Whole().Wrapper
	if path == NoWrapper {
		return "", true
	}
	return path, path != ""
}

func (a *API) behaviour(r *model.Resource) Behaviour { return a.quirks[r.Name] }

// JSONPath returns the path by which a quirk names a field, or "" if the field is in no body.
func JSONPath(f *model.Field) string {
	if f.API == "" {
		return ""
	}
	return pathWithin(f.Parent, f.API)
}

// pathWithin puts the path of a block, which may be nil, before a path inside it.
func pathWithin(block *model.Field, path string) string {
	for ; block != nil; block = block.Parent {
		if block.API != mapping.Inline {
			path = block.API + "." + path
		}
	}
	return path
}

// fieldAt returns the field that is written or read at exactly this path, or nil.
func fieldAt(r *model.Resource, path string) *model.Field {
	for f := range model.Walk(r.Fields) {
		if JSONPath(f) == path || f.ReadFrom != "" && pathWithin(f.Parent, f.ReadFrom) == path {
			return f
		}
	}
	return nil
}

// eachHolder calls a function with the last key of a path, and each object that is there to hold it.
func eachHolder(object fake.Object, path string, call func(holder fake.Object, key string)) {
	step, rest, deeper := strings.Cut(path, ".")
	if !deeper {
		call(object, step)
		return
	}
	for _, inner := range objectsIn(object[step]) {
		eachHolder(inner, rest, call)
	}
}
