// Package hcltext writes plain Go values as HCL. The converter and the generator both use it, so
// that what they write follows one set of rules.
//
// A string always stays text: ${ and %{ in it are escaped. Only an Expression is written as code.
package hcltext

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Expression is code that is written as it stands, such as a reference. It must not hold a user's text.
type Expression string

// JSON stands for the JSON text of a value, and is written as a call of jsonencode.
type JSON struct{ Value any }

// Quote writes text as a string in which nothing is interpolated.
func Quote(text string) string { return string(tokens(text).Bytes()) }

// Line writes a value on one line.
func Line(value any) string {
	var parts []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			parts = append(parts, Line(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case mapping.Object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, Key(key)+" = "+Line(value[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return string(tokens(value).Bytes())
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)
	keywords  = []string{"for", "null", "true", "false"}
)

// Key writes a map's key. It is bare only where HCL cannot take it for anything else.
func Key(key string) string {
	if plainName.MatchString(key) && !slices.Contains(keywords, key) {
		return key
	}
	return Quote(key)
}

// tokens writes a value, with each entry of a map on a line of its own.
func tokens(value any) hclwrite.Tokens {
	switch value := value.(type) {
	case nil:
		return verbatim("null")
	case bool, int64:
		return verbatim(mapping.Text(value))
	case float64:
		// HCL has no literal for NaN or an infinity, so those are written as text.
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			return verbatim(mapping.Text(value))
		}
	case Expression:
		return verbatim(string(value))
	case JSON:
		return hclwrite.TokensForFunctionCall("jsonencode", tokens(value.Value))
	case []any:
		items := make([]hclwrite.Tokens, len(value))
		for i, item := range value {
			items[i] = tokens(item)
		}
		return hclwrite.TokensForTuple(items)
	case mapping.Object:
		var entries []hclwrite.ObjectAttrTokens
		for _, key := range slices.Sorted(maps.Keys(value)) {
			entries = append(entries, hclwrite.ObjectAttrTokens{Name: verbatim(Key(key)), Value: tokens(value[key])})
		}
		return hclwrite.TokensForObject(entries)
	}
	return hclwrite.TokensForValue(cty.StringVal(mapping.Text(value)))
}

// verbatim makes one token of code, which the formatter then leaves as it is.
func verbatim(code string) hclwrite.Tokens {
	return hclwrite.Tokens{{Type: hclsyntax.TokenIdent, Bytes: []byte(code)}}
}
