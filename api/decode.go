package api

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Value is YAML whose type depends on the field that it belongs to, such as a default.
type Value struct {
	Pos  Pos
	Node *yaml.Node
}

// decoder fills syntax types from a merged tree, and reports every key or value that does not fit.
type decoder struct {
	*tree
	diags *Diagnostics
	// lenient makes unknown keys warnings where Magic Modules accepts them, unless they look misspelt.
	lenient bool
}

var (
	ignoredType  = reflect.TypeFor[Ignored]()
	scalarNames  = map[reflect.Kind]string{reflect.String: "text", reflect.Bool: "true or false", reflect.Int: "a whole number"}
	fieldType    = reflect.TypeFor[Field]()
	valueType    = reflect.TypeFor[*Value]()
	lenientTypes = []reflect.Type{reflect.TypeFor[Product](), reflect.TypeFor[Async](), reflect.TypeFor[IAMPolicy]()}
)

// decode fills the struct that into points to.
func (t *tree) decode(into any, diags *Diagnostics) {
	decoder{tree: t, diags: diags}.mapping(t.root, reflect.ValueOf(into).Elem(), "the file")
}

// ReadList reads a file that holds a list of a syntax type. An empty file is an empty list.
func ReadList[T any](path string) (list []*T, diags Diagnostics) {
	if t := readTree(path, &diags); t != nil {
		decoder{tree: t, diags: &diags}.list(t.root, reflect.ValueOf(&list).Elem(), &Key{Name: "the file"})
	}
	return list, slices.DeleteFunc(diags, func(d Diagnostic) bool { return d.Message == emptyFile })
}

func (d decoder) mapping(n *yaml.Node, out reflect.Value, what string) {
	src := out.Addr().Interface().(interface{ source() *Source }).source()
	src.Pos = d.pos(n)
	if n.Kind != yaml.MappingNode {
		d.diags.Errorf(src.Pos, "%s must hold keys and values, but holds %s", what, describe(n))
		return
	}
	d.lenient = d.lenient || slices.Contains(lenientTypes, out.Type())
	table := tableOf(out.Type())
	src.keys = make([]keyPos, 0, len(n.Content)/2)
	for k, v := range pairs(n) {
		key := table.byName[k.Value]
		if key == nil {
			d.unknown(k, table)
			continue
		}
		null, kind, before := isNull(v), key.Type.Kind(), len(*d.diags)
		if !null {
			d.value(v, key.Of(out), key)
			// A number that could not be read must not be checked as a 0.
			null = kind == reflect.Int && len(*d.diags) > before
		} else if !key.Required && (kind == reflect.Bool || kind == reflect.Int || key.Enum != nil && kind == reflect.String) {
			d.diags.Warnf(d.pos(k), "%s has no value, so it has no effect", key.Name)
		}
		src.keys = append(src.keys, keyPos{key.Name, d.pos(k), null})
	}
	for _, key := range table.keys {
		if key.Required && !src.Has(key.Name) && (key.Type.Kind() != reflect.Int || !src.Mentions(key.Name)) {
			d.diags.Errorf(src.Pos, "%s lacks the key %s", what, key.Name)
		}
	}
}

func (d decoder) unknown(k *yaml.Node, table *keyTable) {
	if ConversionKeys.MatchString(k.Value) {
		return
	}
	report, hint := d.diags.Errorf, cmp.Or(table.homeOf(k.Value), Suggest(k.Value, table.names()))
	if d.lenient && hint == "" || mayServeHarness(k.Value, table) {
		report = d.diags.Warnf
	}
	report(d.pos(k), "unknown key %q%s", k.Value, hint)
}

func (d decoder) value(n *yaml.Node, out reflect.Value, key *Key) {
	if n.Tag == removeTag {
		d.diags.Errorf(d.pos(n), "there is nothing here to remove")
	}
	switch t := out.Type(); {
	case t == ignoredType:
	case t == valueType:
		out.Set(reflect.ValueOf(&Value{d.pos(n), n}))
	case t.Kind() == reflect.Pointer:
		out.Set(reflect.New(t.Elem()))
		d.mapping(n, out.Elem(), key.Name)
	case t.Kind() == reflect.Slice:
		d.list(n, out, key)
	case t.Kind() == reflect.Map:
		d.dictionary(n, out, key)
	default:
		d.scalar(n, out, key)
	}
}

func (d decoder) list(n *yaml.Node, out reflect.Value, key *Key) {
	items := n.Content
	switch {
	case key.One && n.Kind == yaml.MappingNode:
		items = []*yaml.Node{n}
	case n.Kind != yaml.SequenceNode:
		d.diags.Errorf(d.pos(n), "%s must be a list, with a dash before each entry, but is %s", key.Name, describe(n))
		return
	}
	out.Set(reflect.MakeSlice(out.Type(), len(items), len(items)))
	kept := 0
	for _, item := range items {
		if isNull(item) {
			d.diags.Errorf(d.pos(item), "%s has an empty entry", key.Name)
			continue
		}
		d.value(item, out.Index(kept), key)
		kept++
	}
	out.SetLen(kept)
}

func (d decoder) dictionary(n *yaml.Node, out reflect.Value, key *Key) {
	if n.Kind != yaml.MappingNode {
		d.diags.Errorf(d.pos(n), "%s must hold keys and values, but holds %s", key.Name, describe(n))
		return
	}
	out.Set(reflect.MakeMapWithSize(out.Type(), len(n.Content)/2))
	for k, v := range pairs(n) {
		item := reflect.New(out.Type().Elem()).Elem()
		d.value(v, item, key)
		out.SetMapIndex(reflect.ValueOf(k.Value), item)
	}
}

func (d decoder) scalar(n *yaml.Node, out reflect.Value, key *Key) {
	var number int64
	var notNumber error
	if out.Kind() == reflect.Int {
		number, notNumber = strconv.ParseInt(n.Value, 10, 32)
	}
	switch {
	case n.Kind == yaml.MappingNode && n.Style == yaml.FlowStyle && out.Kind() == reflect.String:
		d.diags.Errorf(d.pos(n), "%s must be text; put quotes around a value that starts with {", key.Name)
	case n.Kind == yaml.ScalarNode && out.Kind() == reflect.String:
		out.SetString(n.Value)
		if key.Enum != nil && !slices.Contains(key.Enum, n.Value) {
			d.diags.Errorf(d.pos(n), "%s cannot be %q (it is one of %s)%s", key.Name, n.Value,
				strings.TrimSuffix(strings.Join(key.Enum, ", "), ", "), Suggest(n.Value, key.Enum))
		}
	case n.Kind == yaml.ScalarNode && out.Kind() == reflect.Bool && n.Value == "true":
		out.SetBool(true)
	case n.Kind == yaml.ScalarNode && out.Kind() == reflect.Int && notNumber == nil:
		out.SetInt(number)
	case n.Kind != yaml.ScalarNode || out.Kind() == reflect.Int || n.Decode(out.Addr().Interface()) != nil:
		d.diags.Errorf(d.pos(n), "%s must be %s, but is %s", key.Name, scalarNames[out.Kind()], describe(n))
	}
}
