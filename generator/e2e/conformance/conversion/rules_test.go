//go:build conformance

package conversion

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// rule is a general reason for a difference. None names a case or a field.
type rule struct {
	name     string
	explains func(difference) bool
}

var assetRules = []rule{
	{"a hook that shapes it is not ported", func(d difference) bool {
		return slices.ContainsFunc(d.side.missing[d.resource], func(h *model.Hook) bool {
			return h.Key == "encoder" || d.anyField(func(f *model.Field, path string) bool {
				return h.Slot == &f.Expand && within(d.path, path)
			})
		})
	}},
	{"a set has the plan's order", func(d difference) bool { return reordered(d.want, d.got) }},
	{"upstream has an empty value that the provider does not send", func(d difference) bool { return d.got == nil && blank(d.want) }},
	{"the provider sends an empty list that upstream does not have", func(d difference) bool {
		return d.want == nil && blank(d.got) && d.anyField(func(f *model.Field, path string) bool { return path == d.path && f.SendEmpty })
	}},
	{"upstream has a member that the API has deprecated", func(d difference) bool { return d.got == nil && d.deprecated() }},
	{"upstream has a part of the address, which is in no request", func(d difference) bool {
		f := model.Named(d.side.resources[d.resource].Fields, d.path)
		return d.got == nil && f != nil && f.API == ""
	}},
	{"a sensitive value is withheld", func(d difference) bool {
		return d.got == nil && d.everyLeaf(d.path, d.want, func(f *model.Field, _ any) bool { return f.Sensitive })
	}},
	{"upstream has a default that the provider leaves to the server", func(d difference) bool {
		// A field's own default is sent unless its whole block is absent.
		block := mapping.AsObject(d.want) != nil
		return d.got == nil && d.everyLeaf(d.path, d.want, func(f *model.Field, v any) bool { return block && v == f.Default || v == f.ServerDefault })
	}},
	{"the API has a 64-bit integer as a string", func(d difference) bool {
		_, number := d.want.(float64)
		return number && d.got == mapping.Text(d.want)
	}},
	{"the API has an object where upstream has an array", func(d difference) bool {
		return len(mapping.Items(d.want)) == 1 && d.anyField(func(f *model.Field, path string) bool { return path == d.path && f.Kind == mapping.Block })
	}},
	{"the provider sends the same name as its full path", func(d difference) bool {
		want, got := mapping.Items(d.want), mapping.Items(d.got)
		if want == nil {
			want, got = []any{d.want}, []any{d.got}
		}
		return slices.EqualFunc(want, got, func(want, got any) bool {
			return want == got || strings.Contains(mapping.Text(got), "/") && want != nil && mapping.LastSegment(mapping.Text(got)) == mapping.LastSegment(mapping.Text(want))
		})
	}},
	{"upstream's hand-written converter drops what the provider sends", func(d difference) bool {
		return d.want == nil && d.side.shipped && d.anyField(func(f *model.Field, path string) bool {
			_, selects := f.Select[strings.TrimPrefix(d.path, path+".")]
			return path == d.path || selects || f.Kind == mapping.Map && within(d.path, path) || within(path, d.path)
		})
	}},
}

var blockRules = []rule{
	{"the project is written, so that the provider's does not matter", func(d difference) bool { return d.want == nil && d.path == "project" }},
	{"upstream writes a zero that is the same as nothing", func(d difference) bool { return d.got == nil && blank(d.want) }},
	{"a server default is left out", func(d difference) bool { return d.got == nil && d.attribute().ServerDefault == d.want }},
	{"a sensitive value becomes a variable", func(d difference) bool { return d.got == variable && d.attribute().Sensitive }},
	{"the provider reads it out of another value", func(d difference) bool { return d.want == nil && d.attribute().NoWrite }},
}

func (d difference) attribute() *mapping.Field {
	if f := model.At(d.side.resources[d.resource].Fields, d.path); f != nil {
		return f.Field
	}
	return &mapping.Field{}
}

// deprecated looks the path up in the API's discovery document.
func (d difference) deprecated() bool {
	r := d.side.resources[d.resource]
	if r.Product.Version.Discovery == "" {
		return false
	}
	api, err := discovery.Load(context.Background(), rig.Repo(), r.Product.Version.Discovery)
	if err != nil {
		panic(err)
	}
	schema := api.Schemas[r.Name]
	for step := range strings.SplitSeq(d.path, ".") {
		if schema != nil {
			schema = schema.Properties[step]
		}
	}
	return schema != nil && schema.Deprecated
}

func within(path, outer string) bool { return path == outer || strings.HasPrefix(path, outer+".") }

// anyField tests each field of the resource that is in a request, with its path there.
func (d difference) anyField(test func(f *model.Field, path string) bool) bool {
	for f := range model.Walk(d.side.resources[d.resource].Fields) {
		var steps []string
		for at := f; at != nil; at = at.Parent {
			if at.API != "." {
				steps = slices.Insert(steps, 0, at.API)
			}
		}
		if f.API != "" && test(f, strings.Join(steps, ".")) {
			return true
		}
	}
	return false
}

// everyLeaf reports whether each value in v has a field that passes a test.
func (d difference) everyLeaf(path string, v any, test func(f *model.Field, v any) bool) bool {
	if object := mapping.AsObject(v); object != nil {
		for key, member := range object {
			if !d.everyLeaf(path+"."+key, member, test) {
				return false
			}
		}
		return true
	}
	return mapping.Items(v) == nil && d.anyField(func(f *model.Field, at string) bool { return at == path && test(f, v) })
}

func blank(v any) bool {
	empty := true
	mapping.Leaves(v, func(leaf any) { empty = empty && mapping.IsEmpty(leaf) })
	return empty
}

func reordered(a, b any) bool {
	sorted := func(list any) (texts []string) {
		for _, item := range mapping.Items(list) {
			text, _ := json.Marshal(item)
			texts = append(texts, string(text))
		}
		return slices.Sorted(slices.Values(texts))
	}
	return len(mapping.Items(a)) > 1 && reflect.DeepEqual(sorted(a), sorted(b))
}
