package provider_test

import (
	"go/format"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// shop opens a root with one resource, and more files.
func shop(t *testing.T, files map[string]string) (*target.Input, *model.Resource) {
	files["products/shop/product.yaml"] = "name: Shop\nversions: [{name: ga, base_url: 'https://shop.example.com/'}]"
	files["products/shop/Cart.yaml"] = `name: Cart
description: A cart.
base_url: carts
properties: [{name: name, type: Enum, enum_values: [A], description: Its name., required: true}]`
	session := rig.Open(t, generator.Options{Options: api.Options{Root: rig.Root(t, files)}})
	in := session.Input(session.Downstreams[0])
	return in, slices.Collect(in.Model.Resources())[0]
}

// cart renders the resource's file.
func cart(in *target.Input) (string, error) {
	files, err := provider.Target.Render(in)
	for _, file := range files {
		if strings.HasSuffix(file.Path, "/cart_resource.go") {
			return string(file.Data), nil
		}
	}
	return "", err
}

// maker makes parts of a model directly, so that it can use names that a definition may not.
type maker struct {
	*rand.Rand
	// written has each text that must come out as a Go string.
	written []string
}

func pick[T any](m *maker, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *maker) flag() bool { return m.IntN(3) == 0 }

func (m *maker) name() string {
	return strings.Repeat(pick(m, "a", "é", "語"), 1+m.IntN(pick(m, 3, 45, 400)))
}

func (m *maker) names() (names []string) {
	for range pick(m, 0, 0, 0, 1, 3) {
		names = append(names, m.name())
	}
	return names
}

func (m *maker) text() string {
	text := pick(m, "", "", m.name(), "a {\n\t} (\n)", "\"}, `x` // {{.Name}} \\", "\x00\ufeff\xff*/")
	if text != "" {
		m.written = append(m.written, text)
	}
	return text
}

func (m *maker) hook() *model.Hook {
	return &model.Hook{Go: "builtin.Check(" + strconv.Quote(m.name()) + ")", Package: "builtin"}
}

func (m *maker) hooks() []*model.Hook {
	return []*model.Hook{m.hook(), m.hook()}[:pick(m, 0, 0, 1, 2)]
}

func (m *maker) upgrades() []model.Upgrade {
	return []model.Upgrade{{From: 0, Hook: m.hook()}, {From: 1, Hook: m.hook()}}[:m.IntN(3)]
}

// fields gives some fields, of which the first nests to the given depth.
func (m *maker) fields(parent *model.Field, depth int) (fields []*model.Field, rows mapping.Fields) {
	for i := range min(depth, 1) + m.IntN(4) {
		f := &model.Field{
			Field: &mapping.Field{
				Name: m.name(), Kind: mapping.Kind(1 + m.IntN(int(mapping.NamedBlocks))),
				Required: m.flag(), Computed: m.flag(), Output: m.flag(), ForceNew: m.flag(),
				Sensitive: m.flag(), WriteOnly: m.flag(), Set: m.flag(),
				Default: pick[any](m, nil, m.name(), int64(-1), 0.5, false, mapping.Object{m.name(): "a", "b": "c"}),
			},
			Parent: parent, Description: m.text(), Deprecated: m.text(),
			MinItems: m.IntN(2), MaxItems: m.IntN(2), ConfigModeAttr: m.flag(), Checks: m.hooks(), ItemChecks: m.hooks(),
			Conflicts: m.names(), ExactlyOneOf: m.names(), AtLeastOneOf: m.names(), RequiredWith: m.names(),
		}
		if _, isObject := f.Default.(mapping.Object); isObject {
			f.Kind = mapping.Map
		}
		if i == 0 && depth > 0 {
			f.Kind = mapping.Block
			f.Children, f.Fields = m.fields(f, depth-1)
		}
		if f.Kind == mapping.List {
			f.Elem = pick(m, mapping.String, mapping.Int, mapping.Map)
		}
		fields, rows = append(fields, f), append(rows, f.Field)
	}
	return fields, rows
}

func TestRandomResourcesAreFormatted(t *testing.T) {
	in, r := shop(t, map[string]string{})
	for seed := range uint64(100) {
		m := &maker{Rand: rand.New(rand.NewPCG(seed, 1))}
		r.Fields, r.Table.Mapping.Fields = m.fields(nil, pick(m, 0, 0, 1, 2, 3, 5, 30))
		r.Hooks = nil
		r.Def.Description, r.Def.DeprecationMessage, r.Def.SchemaVersion = m.text(), m.text(), m.IntN(2)
		r.DataSource, r.Upgrades, r.Timeouts.Update = m.flag(), m.upgrades(), m.IntN(2)
		r.List = pick(m, nil, &lifecycle.Listing{Path: m.name(), Key: m.name(), Filter: pick(m, "", m.name())})
		r.Identity = pick(m, nil, &model.Identity{Version: m.IntN(2), Required: m.names(), Optional: m.names(), Upgrades: m.upgrades()})

		source, err := cart(in)
		rig.Must(t, err)
		formatted, err := format.Source([]byte(source))
		rig.Must(t, err)
		if diff := cmp.Diff(string(formatted), source); diff != "" {
			t.Fatalf("seed %d (-gofmt +got):\n%s", seed, diff)
		}
		for _, text := range m.written {
			if !strings.Contains(source, strconv.Quote(text)) {
				t.Fatalf("seed %d: the text %q did not come out as it went in", seed, text)
			}
		}
	}
}
