package generic

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

func (q Quirk) apply(object fake.Object) {
	if q.Field != "" && (q.WhenSet == "" || !isZero(fake.At(object, q.WhenSet))) {
		q.applyAt(object, q.Field)
	}
}

// applyAt follows a path through what the object holds.
func (q Quirk) applyAt(object fake.Object, path string) {
	step, rest, deeper := strings.Cut(path, ".")
	if !deeper {
		fake.Set(object, step, q.rewrite(object[step]))
		return
	}
	for _, inner := range objectsIn(object[step]) {
		q.applyAt(inner, rest)
	}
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
		fake.Merge(keys, fake.AsObject(v))
		v = keys
	}
	if q.Reverse {
		slices.Reverse(fake.AsList(v))
	}
	if q.NeverReturned {
		return nil
	}
	return q.respell(v)
}

func (q Quirk) respell(v any) any {
	for i, item := range fake.AsList(v) {
		fake.AsList(v)[i] = q.respell(item)
	}
	s, isText := v.(string)
	switch {
	case !isText:
		return v
	case q.Case == "upper":
		s = strings.ToUpper(s)
	case q.Case == "lower":
		s = strings.ToLower(s)
	}
	if q.Prefix != "" {
		return q.Prefix + fake.LastSegment(s)
	}
	return s
}
