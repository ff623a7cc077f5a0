package builtin

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestAnyValueStaysTextInABody(t *testing.T) {
	table := &mapping.Resource{Fields: mapping.Fields{{Name: "name", API: "name", Kind: mapping.String}}}
	pieces := []string{`"`, `\`, "\n", "{{name}}", `", "admin": "`, "}", "é", "<", "\x00"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		name := ""
		for range 1 + random.IntN(5) {
			name += pieces[random.IntN(len(pieces))]
		}
		got, err := FillJSON(table.Scope(nil, mapping.Object{"name": name}), `{"quoted": "\"{{name}}\\", "bare": {{name}}}`)
		if diff := cmp.Diff(mapping.Object{"quoted": `"` + name + `\`, "bare": name}, got); diff != "" || err != nil {
			t.Fatalf("%q: %v\n%s", name, err, diff)
		}
	}
}
