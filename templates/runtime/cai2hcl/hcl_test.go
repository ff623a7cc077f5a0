package cai2hcl

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestLayoutIsTheFormatters(t *testing.T) {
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
		var l lines
		l.open("resource", "a", "b")
		for _, name := range []string{"a", "longest_name", "middle", "z"} {
			value, list := kinds[random.IntN(2)], make([]any, random.IntN(4))
			for i := range list {
				list[i] = value()
			}
			l.set(name, "")
			l.value([]any{value(), list}[random.IntN(2)])
		}
		l.add("}")
		text := l.format()
		file, diags := hclsyntax.ParseConfig(text, "", hcl.InitialPos)
		if diags.HasErrors() {
			t.Fatalf("%v in:\n%s", diags, text)
		}
		for _, attribute := range file.Body.(*hclsyntax.Body).Blocks[0].Body.Attributes {
			if _, diags := attribute.Expr.Value(nil); diags.HasErrors() {
				t.Fatalf("%v in:\n%s", diags, text)
			}
		}
		if diff := cmp.Diff(string(hclwrite.Format(text)), string(text)); diff != "" {
			t.Fatal(diff)
		}
	}
}
