package api

import (
	"go/ast"
	"go/parser"
	"testing"
)

func TestSignature(t *testing.T) {
	for written, want := range map[string]string{
		"func(s *mapping.Scope, a, b interface{}) bool":   "func(*Scope, any, any) (bool)",
		"func(map[string]interface{}) (m.Object, error)":  "func(Object) (Object, error)",
		"func(map[string]mapping.Object, ...json.Number)": "func(map[string]Object, ...Number) ()",
	} {
		expr, err := parser.ParseExpr(written)
		if err != nil {
			t.Fatal(err)
		}
		if got := signature(expr.(*ast.FuncType)); got != want {
			t.Errorf("%s gives %s, want %s", written, got, want)
		}
	}
}
