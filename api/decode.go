package api

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"gopkg.in/yaml.v3"
)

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
		set := d.entry(k, v, key.Of(out), key)
		src.keys = append(src.keys, keyPos{key.Name, d.pos(k), !set})
	}
	for _, key := range table.keys {
		if key.Required && !src.Has(key.Name) && (key.Type.Kind() != reflect.Int || !src.Mentions(key.Name)) {
			d.diags.Errorf(src.Pos, "%s lacks the key %s", what, key.Name)
		}
	}
}

// entry fills the field of one key, and reports whether that gave it a value.
func (d decoder) entry(k, v *yaml.Node, out reflect.Value, key *Key) bool {
	if key.Type == ignoredType {
		return !isNull(v)
	}
	if !isNull(v) {
		before := len(*d.diags)
		d.value(v, out, key)
		// A number that could not be read must not be checked as a 0.
		return out.Kind() != reflect.Int || len(*d.diags) == before
	}
	isText := out.Kind() == reflect.String || out.Kind() == reflect.Interface || key.Type == valueType
	isSingle := isText || out.Kind() == reflect.Bool || out.Kind() == reflect.Int
	if isText && !d.checkText(v, key) {
		return false
	}
	// A required key, and a description, are reported as lacking.
	if isSingle && !key.Required && key.Name != "description" {
		d.diags.Warnf(d.pos(k), "%s has no value, so it has no effect", key.Name)
	}
	return false
}

func (d decoder) unknown(k *yaml.Node, table *keyTable) {
	if ConversionKeys.MatchString(k.Value) {
		// Many of these keys are alike, so only a slip of a letter or two is taken for one of ours.
		isSlip := func(name string) bool { return levenshtein.Distance(k.Value, name, nil) <= 2 }
		if i := slices.IndexFunc(table.names(), isSlip); i >= 0 {
			d.diags.Warnf(d.pos(k), "unknown key %q; did you mean %q?", k.Value, table.keys[i].Name)
		}
		return
	}
	report, hint := d.diags.Errorf, cmp.Or(table.homeOf(k.Value), Suggest(k.Value, table.names()))
	if d.lenient && hint == "" || mayServeHarness(k.Value, table) {
		report = d.diags.Warnf
	}
	report(d.pos(k), "unknown key %q%s", k.Value, hint)
}

func (d decoder) value(n *yaml.Node, out reflect.Value, key *Key) {
	switch t := out.Type(); {
	case t == valueType:
		if d.checkData(n, key) {
			out.Set(reflect.ValueOf(&Value{d.pos(n), n}))
		}
		return
	case t.Kind() == reflect.Interface:
		if d.checkData(n, key) {
			data := d.json(n, d.diags)
			out.Set(reflect.ValueOf(&data).Elem())
		}
		return
	}
	if n.Tag == removeTag {
		d.diags.Errorf(d.pos(n), "there is nothing here to remove")
	} else if out.Kind() != reflect.String && n.Kind == yaml.ScalarNode && hasStrayTag(n) {
		d.diags.Errorf(d.pos(n), "%s", strayTagMessage(n))
	}
	switch out.Kind() {
	case reflect.Pointer:
		out.Set(reflect.New(out.Type().Elem()))
		d.mapping(n, out.Elem(), key.Name)
	case reflect.Slice:
		d.list(n, out, key)
	case reflect.Map:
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
			d.diags.Errorf(d.pos(item), "%s has an empty entry; put quotes around text such as null or #fff", key.Name)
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
		if !d.checkKey(k) {
			return
		}
		item := reflect.New(out.Type().Elem()).Elem()
		if isBlank(v) && item.Kind() == reflect.String && lostText(v) == "" {
			d.diags.Warnf(d.pos(k), "%s has no value; write '' for empty text", k.Value)
		}
		d.value(v, item, key)
		if syntax, ok := item.Interface().(interface{ source() *Source }); ok {
			syntax.source().Pos = d.pos(k)
		}
		// A value that was refused is left out, so that no reader meets a nil.
		if item.Kind() != reflect.Pointer || !item.IsNil() {
			out.SetMapIndex(reflect.ValueOf(k.Value), item)
		}
	}
}

func (d decoder) scalar(n *yaml.Node, out reflect.Value, key *Key) {
	refuse := func() {
		d.diags.Errorf(d.pos(n), "%s must be %s, but is %s", key.Name, scalarNames[out.Kind()], describe(n))
	}
	switch {
	case n.Kind != yaml.ScalarNode && n.Style == yaml.FlowStyle && out.Kind() == reflect.String:
		d.diags.Errorf(d.pos(n), "%s must be text; put quotes around a value that starts with { or [", key.Name)
	case n.Kind != yaml.ScalarNode:
		refuse()
	case out.Kind() == reflect.Bool:
		flag, err := ParseBool(n.Value)
		if err != nil {
			refuse()
		}
		out.SetBool(flag)
	case out.Kind() == reflect.Int:
		number, err := ParseInt(n.Value)
		if leadingZero.MatchString(n.Value) {
			d.diags.Errorf(d.pos(n), "%s: %v", key.Name, err)
		} else if err != nil || number < math.MinInt32 || number > math.MaxInt32 {
			refuse()
		} else {
			out.SetInt(number)
		}
	default:
		out.SetString(n.Value)
		if d.checkText(n, key) && key.Enum != nil && !slices.Contains(key.Enum, n.Value) {
			d.diags.Errorf(d.pos(n), "%s cannot be %q (it is one of %s)%s", key.Name, n.Value,
				strings.TrimSuffix(strings.Join(key.Enum, ", "), ", "), Suggest(n.Value, key.Enum))
		}
	}
}
