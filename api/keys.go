package api

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Ignored is the type of a key that is accepted and has no effect.
type Ignored struct{}

// Key is one row of the table of keys, read from a syntax type's struct tags.
type Key struct {
	Name string
	Doc  string
	Type reflect.Type
	// Enum lists the allowed values, if they are limited.
	Enum []string
	// Hook is the kind of hook that the value names, if it names one.
	Hook     string
	Required bool
	// Own marks a key that Magic Modules lacks.
	Own bool
	// One lets a single mapping stand for a list of one.
	One bool

	index []int
}

// Of returns the key's value in a struct of its syntax type.
func (k *Key) Of(syntax reflect.Value) reflect.Value { return syntax.FieldByIndex(k.index) }

type keyTable struct {
	keys   []*Key
	byName map[string]*Key
}

var keyTables sync.Map // reflect.Type to *keyTable

// KeysOf lists the keys of a syntax type, in declaration order.
func KeysOf(t reflect.Type) []*Key { return tableOf(t).keys }

func tableOf(t reflect.Type) *keyTable {
	if table, ok := keyTables.Load(t); ok {
		return table.(*keyTable)
	}
	table := &keyTable{byName: map[string]*Key{}}
	for _, f := range reflect.VisibleFields(t) {
		tag, ok := f.Tag.Lookup("key")
		if !ok {
			continue
		}
		parts := strings.Split(tag, ",")
		options := parts[1:]
		key := &Key{
			Name: parts[0], Doc: f.Tag.Get("doc"), Hook: f.Tag.Get("hook"), Type: f.Type, index: f.Index,
			Required: slices.Contains(options, "required"),
			Own:      slices.Contains(options, "own"),
			One:      slices.Contains(options, "one"),
		}
		if enum, ok := f.Tag.Lookup("enum"); ok {
			key.Enum = strings.Split(enum, ",")
		}
		table.keys = append(table.keys, key)
		table.byName[key.Name] = key
	}
	keyTables.Store(t, table)
	return table
}

func (t *keyTable) names() []string {
	names := make([]string, len(t.keys))
	for i, k := range t.keys {
		names[i] = k.Name
	}
	return names
}

// homeOf hints at the key that a key belongs under, for one that is not indented far enough.
func (t *keyTable) homeOf(name string) string {
	for _, key := range t.keys {
		inner := key.Type
		for inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Slice {
			inner = inner.Elem()
		}
		if inner.Kind() == reflect.Struct && tableOf(inner).byName[name] != nil {
			return "; it belongs under " + key.Name + ", indented further"
		}
	}
	return ""
}

// ConversionKeys matches the keys that tune Magic Modules' own converter, which are accepted anywhere.
var ConversionKeys = regexp.MustCompile(`(^|_)(tgc|cai|cai2hcl)(_|$)`)

var hookKinds = sync.OnceValue(func() map[string]string {
	kinds := map[string]string{}
	for _, v := range []any{Product{}, Async{}, Operation{}, Resource{}, Call{}, Hooks{}, Field{}, Validation{}, IAMPolicy{}} {
		for _, key := range KeysOf(reflect.TypeOf(v)) {
			if key.Hook != "" {
				kinds[key.Name] = key.Hook
			}
		}
	}
	return kinds
})

// HookKind returns the kind of hook that a key names, or "" if it names none.
func HookKind(key string) string { return hookKinds()[key] }
