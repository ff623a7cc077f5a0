package cai2hcl

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// lines is HCL, laid out as terraform fmt would leave it. Running hclwrite's formatter would take
// longer than all the rest of a conversion, so tests hold the layout to it instead.
type lines []line

// line is an attribute, or with no name any other line.
type line struct{ name, text string }

func (l *lines) add(text string) { *l = append(*l, line{text: text}) }

// set adds an attribute whose value is an expression.
func (l *lines) set(name, expression string) { *l = append(*l, line{name, expression}) }

// open starts a block. Labels must be identifiers.
func (l *lines) open(kind string, labels ...string) {
	for _, label := range labels {
		kind += ` "` + label + `"`
	}
	l.add(kind + " {")
}

// extend adds to the last line.
func (l lines) extend(text string) { l[len(l)-1].text += text }

// value adds a value to the last line. A map takes one more for each entry.
func (l *lines) value(v any) {
	switch v := v.(type) {
	case []any:
		l.extend("[")
		for i, item := range v {
			if i > 0 {
				l.extend(", ")
			}
			l.value(item)
		}
		l.extend("]")
	case mapping.Object:
		l.extend("{")
		for _, k := range slices.Sorted(maps.Keys(v)) {
			l.set(key(k), "")
			l.value(v[k])
		}
		if len(v) > 0 {
			l.add("")
		}
		l.extend("}")
	default:
		l.extend(scalar(v))
	}
}

func scalar(v any) string {
	switch v := v.(type) {
	case bool, int64:
		return mapping.Text(v)
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) { // HCL has no literal for these
			return mapping.Text(v)
		}
	}
	return quote(mapping.Text(v))
}

// quote writes a string in which ${ and %{ stay text.
func quote(text string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' || c == '{' }) {
		return `"` + text + `"` // most text has nothing to escape, and this saves a tenth of the time
	}
	return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes())
}

// key writes a map's key bare only where HCL cannot take it for anything else.
func key(k string) string {
	if k == identifier(k) && !slices.Contains([]string{"for", "null", "true", "false"}, k) {
		return k
	}
	return quote(k)
}

func (l line) opens() bool  { return strings.HasSuffix(l.text, "{") }
func (l line) closes() bool { return strings.HasPrefix(l.text, "}") }

// aligns reports whether the line's equals sign is lined up with those of its neighbours.
func (l line) aligns() bool { return l.name != "" && !l.opens() }

func (l line) width() int {
	if utf8.RuneCountInString(l.name) == len(l.name) {
		return len(l.name)
	}
	return hclwrite.Tokens{{Bytes: []byte(l.name)}}.Columns()
}

// format indents and aligns the lines.
func (l lines) format() []byte {
	var out []byte
	depth, widest := 0, 0
	for i, at := range l {
		if i == 0 || !at.aligns() || !l[i-1].aligns() {
			widest = at.width()
			for j := i; j < len(l) && l[j].aligns(); j++ {
				widest = max(widest, l[j].width())
			}
		}
		if at.closes() && !at.opens() {
			depth--
		}
		if at.text != "" {
			out = append(out, strings.Repeat(" ", 2*depth)...)
		}
		if at.name != "" {
			out = append(out, at.name+strings.Repeat(" ", widest-at.width())+" = "...)
		}
		out = append(append(out, at.text...), '\n')
		if at.opens() && !at.closes() {
			depth++
		}
	}
	return bytes.Clone(out) // it is kept, so its spare room must go
}
