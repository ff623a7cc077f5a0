package generic

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// present returns an object as any response but the create's shows it.
func (x *exchange) present(r *model.Resource, stored fake.Object) fake.Object {
	return x.show(r, stored, false)
}

// show returns a stored object as a response has it.
func (x *exchange) show(r *model.Resource, stored fake.Object, justCreated bool) fake.Object {
	object := fake.Clone(stored)
	visit(r.Fields, object, func(f *model.Field, around fake.Object) {
		// Google's APIs leave out zeros, except in fields that tell a zero from nothing.
		_, isFlag := fake.At(around, f.API).(bool)
		// A text field that holds a Boolean is free JSON, in which false is a value.
		keepsZero := f.Nullable || f.ServerDefault != nil || isFlag && f.Kind == mapping.String && len(f.Enum) == 0
		if x.isGoogle() && !keepsZero && isZero(fake.At(around, f.API)) {
			fake.Set(around, f.API, nil)
		}
		if v := fake.At(around, f.API); f.ReadFrom != "" && v != nil {
			x.putForRead(r, f, around, v)
		} else if isReadFromOutput(r, f) && fake.At(around, f.ReadFrom) != nil {
			fake.Set(around, f.ReadFrom, nil) // the field is unset, so no value is made up for it
		}
	})
	behaviour := x.behaviour(r)
	for _, q := range behaviour {
		// A condition sees what the quirks before it have done.
		if q.Field != "" && q.holdsIn(object) {
			eachHolder(object, q.Field, func(holder fake.Object, key string) { fake.Set(holder, key, q.rewrite(holder[key])) })
		}
	}
	for _, path := range behaviour.Paths() {
		behaviour.Of(path).in(stored).hide(object, path, justCreated)
	}
	return object
}

// isReadFromOutput reports whether a plain optional field is shown inside an output block.
func isReadFromOutput(r *model.Resource, f *model.Field) bool {
	key, _, isInside := strings.Cut(f.ReadFrom, ".")
	if !isInside || f.Parent != nil || !f.Settable() || f.Required || f.Computed {
		return false
	}
	block := model.AtJSON(r.Fields, key)
	return block != nil && block.Output
}

// putForRead puts a value where a field's read_from looks for it. That may be a key of each item in a list.
func (x *exchange) putForRead(r *model.Resource, f *model.Field, around fake.Object, v any) {
	list := parentPath(f.ReadFrom)
	if f.Kind != mapping.List || list == "" || list != f.API && !x.describesList(r, pathWithin(f.Parent, list)) {
		fake.Set(around, f.ReadFrom, v)
		return
	}
	items := []any{}
	for _, item := range fake.AsList(v) {
		items = append(items, wrap(f.ReadFrom[len(list)+1:], item))
	}
	fake.Set(around, list, items)
}

// hide masks or drops a secret. b has the quirks of its path.
func (b Behaviour) hide(object fake.Object, path string, justCreated bool) {
	all := b.Joined()
	eachHolder(object, path, func(holder fake.Object, key string) {
		switch {
		case holder[key] == nil, all.OnlyInCreate && justCreated:
		case all.Masked != "" && !isEmpty(holder[key]):
			holder[key] = all.Masked
		case all.OnlyInCreate:
			delete(holder, key)
		}
	})
}

func (q Quirk) rewrite(v any) any {
	// The copy has numbers as a request has them, and keeps responses from sharing the quirk's values.
	own := fake.Clone(fake.Object{"default": q.Default, "items": q.AddItems, "keys": q.AddKeys})
	if v == nil {
		v = own["default"]
	}
	for _, added := range fake.AsList(own["items"]) {
		if !slices.ContainsFunc(fake.AsList(v), func(item any) bool { return reflect.DeepEqual(item, added) }) {
			v = append(fake.AsList(v), added)
		}
	}
	if keys := fake.AsObject(own["keys"]); keys != nil {
		v = withKeys(v, keys)
	}
	if q.Reverse {
		slices.Reverse(fake.AsList(v))
	}
	if q.NeverReturned {
		return nil
	}
	return q.respell(v)
}

// withKeys lays a map's entries over the server's own. A map that travels as JSON text stays text.
func withKeys(v any, keys fake.Object) any {
	text, isText := v.(string)
	if !isText {
		fake.Merge(keys, fake.AsObject(v))
		return keys
	}
	entries, err := fake.Decode([]byte(text))
	if err != nil {
		return v
	}
	fake.Merge(keys, entries)
	data, _ := json.Marshal(keys) // it came from JSON
	return string(data)
}

func (q Quirk) respell(v any) any {
	for i, item := range fake.AsList(v) {
		fake.AsList(v)[i] = q.respell(item)
	}
	if text, isText := v.(string); isText {
		return q.Spelling(text)
	}
	return v
}

// Spelling returns text as the server gives it back.
func (q Quirk) Spelling(text string) string {
	if returned, listed := q.Respell[text]; listed {
		return returned
	}
	if q.Replace != nil && text != "" {
		text = regexp.MustCompile(q.Replace.Pattern).ReplaceAllString(text, q.Replace.With) // Check has compiled it
	}
	switch q.Case {
	case "upper":
		text = strings.ToUpper(text)
	case "lower":
		text = strings.ToLower(text)
	}
	if q.Prefix != "" {
		return q.Prefix + fake.LastSegment(text)
	}
	return text
}
