package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// learnShape looks at the bare object: where answers have it, its outputs, its updates, and what follows its delete.
func (l *learner) learnShape() {
	l.learnWrapper()
	l.learnOutputs()
	l.tryCalls()
	// A second object, beside the first, shows which of the server's values are the same for all.
	second, made := l.createWith(nil)
	if made {
		l.tryRepeatedCreate(second)
	}
	l.discard(second)
	l.learnGone()
}

// foundHook adds a key under custom_code. If the definition lacks that, a run's hooks are written together.
func (l *learner) foundHook(finding *Finding, key, hook string) {
	if code := l.Resource.Def.CustomCode; code != nil {
		finding.setIn(&code.Source, key, hook)
		return
	}
	l.newHooks = append(l.newHooks, pair{key, hook})
	l.foundOfResource(finding, "custom_code", &l.newHooks)
}

func (l *learner) unreadable(s *specimen) error {
	return fmt.Errorf("%s: the object was made, but %s, which does not hold it. Check self_link", l.Resource.Def.At("self_link"), s.read)
}

func (l *learner) learnWrapper() {
	table, s := l.Resource.Table, l.bare
	path, _ := s.object.Locate(s.read.Answer)
	switch {
	case table.Nested != nil:
	case path != "":
		l.foundOfResource(l.found(nil, s.read, "a response has the object under %s", path), "response_wrapper", path)
		l.quirks.set(nil, "wrapper", path)
	case table.ResponseWrapper != "":
		l.found(nil, s.read, "a response is the object itself").Todo = "A response is the object itself. Remove response_wrapper."
		l.quirks.set(nil, "wrapper", generic.NoWrapper)
	}
}

// adoptList is for a read that has not given the object. If it has given a list with the object in it, the
// resource is read as an item from now on.
func (l *learner) adoptList(s *specimen) bool {
	r := l.Resource
	name := cmp.Or(r.Table.OwnName(), mappingOf(model.Named(r.Fields, "name")))
	if r.Table.Nested != nil || !s.read.OK() || name == nil || name.API == "" {
		return false
	}
	isObject := func(item any) bool { return same(mapping.Dig(item, name.API), s.object.Attrs[name.Name]) }
	keys, found := listWith(s.read.Answer, isObject)
	if !found {
		return false
	}
	finding := l.found(nil, s.read, "a read gives a list, with the object in it")
	query := mapping.Object{}
	if len(keys) > 0 {
		query["keys"] = keys
	}
	l.foundOfResource(finding, "nested_query", query)
	l.foundOfResource(finding, "identity", []string{name.Name})
	r.Table.Nested = &lifecycle.Nested{Path: strings.Join(keys, "."), Identity: []string{name.Name}}
	return l.look(s, s.created)
}

func mappingOf(f *model.Field) *mapping.Field {
	if f == nil {
		return nil
	}
	return f.Field
}

// listWith finds the keys that lead to a list which has a certain item.
func listWith(v any, isItem func(any) bool) (keys []string, found bool) {
	if slices.ContainsFunc(mapping.Items(v), isItem) {
		return nil, true
	}
	object := mapping.AsObject(v)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if rest, found := listWith(object[key], isItem); found {
			return append([]string{key}, rest...), true
		}
	}
	return nil, false
}

// learnOutputs finds the outputs that only the create shows, and those that cannot be read as the definition has them.
func (l *learner) learnOutputs() {
	s := l.bare
	_, answered := s.object.Locate(s.created.Answer)
	for f := range model.Walk(l.Resource.Fields) {
		// The fields in a block are looked at one by one.
		isBlock := f.Kind.Nested() && mapping.AsObject(firstOf(valueIn(s.held, f))) != nil
		if f.Def == nil || f.API == "" || f.Settable() || isBlock {
			continue
		}
		first, now := valueIn(answered, f), valueIn(s.held, f)
		if _, err := l.attribute(f, now); err != nil && !f.NoRead {
			l.found(f, s.read, "the server's value does not have the field's type: %v", err).set("exclude", true)
		} else if isText(first) && first != "" && (isBlank(now) || isMask(now)) {
			l.found(f, s.read, "only the create's answer shows it").set("sensitive", true)
			l.quirks.set(f, "only_in_create", true)
		}
	}
	var undeclared []string
	for _, key := range slices.Sorted(maps.Keys(s.held)) {
		reads := func(f *model.Field) bool {
			return strings.HasPrefix(readPath(f)+".", key+".") || f.API == mapping.Inline
		}
		if !slices.ContainsFunc(l.Resource.Fields, reads) {
			undeclared = append(undeclared, key)
		}
	}
	if undeclared != nil {
		l.found(nil, s.read, "the server also returns %s, which could be outputs", strings.Join(undeclared, ", "))
	}
}

func firstOf(v any) any {
	if items := mapping.Items(v); len(items) > 0 {
		return items[0]
	}
	return v
}

func isMask(v any) bool {
	text := mapping.Text(v)
	return strings.Contains(text, "***") || strings.EqualFold(strings.Trim(text, "<>[]()_"), "redacted")
}

// attribute reads a field's JSON as the provider would.
func (l *learner) attribute(f *model.Field, json any) (any, error) {
	plain := *f.Field
	plain.API, plain.ReadFrom, plain.NoRead, plain.CreateOnly, plain.Computed = "value", "", false, false, true
	table := mapping.Resource{Fields: mapping.Fields{&plain}}
	attrs, err := table.Scope(l.session.Provider.Settings, mapping.Object{}).Flatten(mapping.Object{"value": json})
	return attrs[f.Name], err
}
