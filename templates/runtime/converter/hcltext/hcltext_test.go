package hcltext

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func evaluate(t *testing.T, code string) cty.Value {
	t.Helper()
	expression, diags := hclsyntax.ParseExpression([]byte(code), "", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("%v in:\n%s", diags, code)
	}
	value, diags := expression.Value(nil)
	if diags.HasErrors() {
		t.Fatalf("%v in:\n%s", diags, code)
	}
	return value
}

func TestTextStaysText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"$", "%", "{", "}", "${", "%{", "~", `"`, `\`, "\n", "\x00", "a", "é", "for", "null"}
	for range 5000 {
		text := ""
		for range random.IntN(6) {
			text += parts[random.IntN(len(parts))]
		}
		want := cty.ObjectVal(map[string]cty.Value{text: cty.StringVal(text)})
		for _, code := range []string{Line(mapping.Object{text: text}), string(tokens(mapping.Object{text: text}).Bytes())} {
			if got := evaluate(t, code); !got.RawEquals(want) {
				t.Fatalf("%q is written as %s, which means %#v", text, code, got)
			}
		}
	}
}

func TestEveryValueIsAConstant(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	keys := []string{"a", "in", "longer_key", "a.b", "é", "q\u0307", "🙂🙂", "", "{", "}", "\n"}
	scalars := []any{nil, true, int64(-3), 0.1, -1e21, math.NaN(), math.Inf(1), "text", "{", "}"}
	scalar := func() any { return scalars[random.IntN(len(scalars))] }
	for range 300 {
		entries := mapping.Object{}
		for range random.IntN(4) {
			entries[keys[random.IntN(len(keys))]] = scalar()
		}
		value := []any{scalar(), entries, []any{entries, scalar()}}
		if line, lines := Line(value), string(tokens(value).Bytes()); !evaluate(t, line).RawEquals(evaluate(t, lines)) {
			t.Fatalf("%s differs from:\n%s", line, lines)
		}
	}
}

func TestLine(t *testing.T) {
	got := Line(mapping.Object{"example.com/team": "${a}", "for": 0.5, "size": []any{int64(1), true, nil}})
	if diff := cmp.Diff(`{"example.com/team" = "$${a}", "for" = 0.5, size = [1, true, null]}`, got); diff != "" {
		t.Error(diff)
	}
}

func TestAttributesComeBeforeBlocks(t *testing.T) {
	fields := mapping.Fields{
		{Name: "rule", Kind: mapping.Blocks, Fields: mapping.Fields{{Name: "path", Kind: mapping.String}}},
		{Name: "unset", Kind: mapping.String},
		{Name: "policy", Kind: mapping.String},
	}
	config := mapping.Object{
		"rule":   []any{mapping.Object{}, mapping.Object{"path": "ask"}},
		"policy": JSON{mapping.Object{"version": int64(3)}},
	}
	file := hclwrite.NewEmptyFile()
	FillWith(file.Body(), fields, config, func(f *mapping.Field, prefix string, value any) any {
		if value == "ask" {
			return Expression("var." + prefix + f.Name)
		}
		return value
	})
	const want = `policy = jsonencode({
  version = 3
})

rule {
}

rule {
  path = var.rule.1.path
}
`
	if diff := cmp.Diff(want, string(file.Bytes())); diff != "" {
		t.Error(diff)
	}
}
