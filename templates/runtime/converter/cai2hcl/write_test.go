package cai2hcl

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestEveryValueIsAConstant(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{"a", "in", "longer_key", "a.b", "é", "q\u0307", "🙂🙂", "", "{", "}", "\n"}
	scalars := []any{true, int64(-3), 0.1, -1e21, math.NaN(), math.Inf(1), "text", "{", "}"}
	object := func() any {
		entries := mapping.Object{}
		for range random.IntN(4) {
			entries[texts[random.IntN(len(texts))]] = scalars[random.IntN(len(scalars))]
		}
		return entries
	}
	kinds := []func() any{object, func() any { return scalars[random.IntN(len(scalars))] }}
	for range 300 {
		value, list := kinds[random.IntN(2)], make([]any, random.IntN(4))
		for i := range list {
			list[i] = value()
		}
		text := tokens([]any{value(), list}[random.IntN(2)]).Bytes()
		expression, diags := hclsyntax.ParseExpression(text, "", hcl.InitialPos)
		if !diags.HasErrors() {
			_, diags = expression.Value(nil)
		}
		if diags.HasErrors() {
			t.Fatalf("%v in:\n%s", diags, text)
		}
	}
}
