package change

import (
	"slices"
	"sync"

	"github.com/tfloom/tfloom/generator/model"
)

const (
	resource     = "resource"
	dataSource   = "data source"
	listResource = "list resource"
)

// unit is something that a configuration names by its type.
type unit struct {
	what, name string
	resource   *model.Resource
	// derived is true for all but the definition's own resource.
	derived, iam bool
	// fields is nil where they follow those of the resource.
	fields  []*model.Field
	imports []string
}

type units struct {
	list   []*unit
	byName map[[2]string]*unit
}

func unitsOf(m *model.Model) *units {
	all := &units{byName: map[[2]string]*unit{}}
	add := func(u unit) { all.list, all.byName[[2]string{u.what, u.name}] = append(all.list, &u), &u }
	for r := range m.Resources() {
		if !r.IAMOnly {
			add(unit{what: resource, name: r.Type, resource: r, fields: r.Fields, imports: r.Table.ImportFormats})
		}
		if r.DataSource {
			add(unit{what: dataSource, name: r.Type, resource: r, derived: true})
		}
		if r.List != nil {
			add(unit{what: listResource, name: r.Type, resource: r, derived: true})
		}
		if r.IAM == nil {
			continue
		}
		for i, iam := range r.IAM.Resources() {
			add(unit{what: resource, name: iam.Type, resource: r, derived: true, iam: true, fields: iam.Fields, imports: iam.ImportFormats})
			if i == 0 {
				add(unit{what: dataSource, name: iam.Type, resource: r, derived: true, iam: true})
			}
		}
	}
	return all
}

func (all *units) find(like *unit) *unit { return all.byName[[2]string{like.what, like.name}] }

// lazyUnits resolves a model only if a unit is looked for in it.
func lazyUnits(get func() *model.Model) func(*unit) *unit {
	once := sync.OnceValue(func() *units { return unitsOf(get()) })
	return func(like *unit) *unit { return once().find(like) }
}

// field finds the unit's field that has the same path as another. The unit may be nil.
func (u *unit) field(like *model.Field) *model.Field {
	if u == nil {
		return nil
	}
	return u.at(like.Path())
}

func (u *unit) at(path string) *model.Field { return model.At(u.fields, path) }

// without returns the items of a that b lacks.
func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(item string) bool { return slices.Contains(b, item) })
}
