package mapping

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Object is a block's attributes or a JSON object.
type Object = map[string]any

type unknown struct{}

// Unknown stands for a value that Terraform learns only at apply.
var Unknown any = unknown{}

// IsUnknown reports whether v itself is Unknown.
func IsUnknown(v any) bool {
	_, ok := v.(unknown)
	return ok
}

// HasUnknown reports whether v is or holds an Unknown.
func HasUnknown(v any) bool {
	found := false
	Leaves(v, func(leaf any) { found = found || IsUnknown(leaf) })
	return found
}

// Leaves visits every value in v that is not a list or object.
func Leaves(v any, visit func(leaf any)) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			Leaves(item, visit)
		}
	case Object:
		for _, item := range v {
			Leaves(item, visit)
		}
	default:
		visit(v)
	}
}

// Known returns a deep copy of v with nil in place of each Unknown.
func Known(v any) any {
	switch v := v.(type) {
	case unknown:
		return nil
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = Known(item)
		}
		return out
	case Object:
		out := make(Object, len(v))
		for k, item := range v {
			out[k] = Known(item)
		}
		return out
	}
	return v
}

// Copy returns a deep copy of an object, with nil in place of each Unknown. It is never nil.
func Copy(object Object) Object { return AsObject(Known(object)) }

// IsEmpty reports whether v is nil, false, 0, "" or a collection of nothing.
func IsEmpty(v any) bool {
	switch v := v.(type) {
	case nil:
		return true
	case bool:
		return !v
	case string:
		return v == ""
	case []any:
		return len(v) == 0
	case Object:
		return len(v) == 0
	case unknown:
		return false
	}
	return Text(v) == "0"
}

// Text writes a scalar as text. Nil and Unknown give "".
func Text(v any) string {
	switch v := v.(type) {
	case nil, unknown:
		return ""
	case string:
		return v
	case json.Number:
		return string(v)
	case bool:
		return strconv.FormatBool(v)
	case int64:
		return strconv.FormatInt(v, 10)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return fmt.Sprint(v)
}

// Texts writes each item of a list as text.
func Texts(list any) (out []string) {
	for _, item := range Items(list) {
		out = append(out, Text(item))
	}
	return out
}

// IsNumber reports whether text is all digits.
func IsNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// Items returns v as a list, or nil if it is not one.
func Items(v any) []any {
	items, _ := v.([]any)
	return items
}

// AsObject returns v as an object, or nil if it is not one.
func AsObject(v any) Object {
	object, _ := v.(Object)
	return object
}

// First returns the attributes of a block, or nil if the block is absent.
func First(v any) Object {
	items := Items(v)
	if len(items) == 0 {
		return nil
	}
	if object := AsObject(items[0]); object != nil {
		return object
	}
	return Object{}
}

// Dig follows a dotted path through objects. It steps into a list by a number, or else into its
// first item. The number -1 is the last item.
func Dig(v any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		if items, ok := v.([]any); ok {
			i, err := strconv.Atoi(step)
			if i == -1 {
				i += len(items)
			}
			if i < 0 || i >= len(items) {
				return nil
			}
			if v = items[i]; err == nil {
				continue
			}
		}
		if IsUnknown(v) {
			return v
		}
		v = AsObject(v)[step]
	}
	return v
}

// Gather is Dig for a path that leads through a list, and gives the value in each of its items.
func Gather(v any, path string) []any {
	step, rest, more := strings.Cut(path, ".")
	if _, isList := v.([]any); !isList && more {
		return Gather(AsObject(v)[step], rest)
	}
	var values []any
	for _, item := range Items(v) {
		if value := Dig(item, path); value != nil {
			values = append(values, value)
		}
	}
	return values
}

// Put sets a dotted path, and makes the objects on the way.
func Put(object Object, path string, v any) {
	for {
		step, rest, more := strings.Cut(path, ".")
		if !more {
			object[step] = v
			return
		}
		next := AsObject(object[step])
		if next == nil {
			next = Object{}
			object[step] = next
		}
		object, path = next, rest
	}
}

// Merge lays src over dst, object by object.
func Merge(dst, src Object) {
	for k, v := range src {
		if from, into := AsObject(v), AsObject(dst[k]); from != nil && into != nil {
			Merge(into, from)
		} else {
			dst[k] = v
		}
	}
}

// LastSegment returns what follows the last slash.
func LastSegment(s string) string { return s[strings.LastIndexByte(s, '/')+1:] }

// Scalar converts a JSON scalar to a kind. 64-bit integers arrive as strings.
func Scalar(kind Kind, v any) (any, error) {
	switch v.(type) {
	case []any, Object:
		return nil, fmt.Errorf("expected a single value, got %s", shape(v))
	}
	text := Text(v)
	switch kind {
	case Int:
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return n, nil
		}
		if f, err := strconv.ParseFloat(text, 64); err == nil && f == float64(int64(f)) {
			return int64(f), nil
		}
		return nil, fmt.Errorf("expected a whole number, got %q", text)
	case Float:
		return json.Number(text).Float64()
	case Bool:
		return strconv.ParseBool(text)
	}
	return text, nil
}

// Zero returns the empty value of a kind.
func Zero(kind Kind) any {
	switch kind {
	case String:
		return ""
	case Int:
		return int64(0)
	case Float:
		return float64(0)
	case Bool:
		return false
	case Map:
		return Object{}
	}
	return []any{}
}

func shape(v any) string {
	switch v.(type) {
	case []any:
		return "a list"
	case Object:
		return "an object"
	}
	return "a single value"
}
