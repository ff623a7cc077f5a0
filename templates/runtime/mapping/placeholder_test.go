package mapping_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestPlaceholdersAreRewritten(t *testing.T) {
	const template = "{{parent}}/things/{{%name}}:name?x={{open"
	got := []string{
		mapping.FillAll(template, "{{*}}"),
		mapping.RenamePlaceholder(template, "name", "thing"),
		mapping.PlainPlaceholders(template),
		mapping.EscapedPlaceholders(template),
	}
	want := []string{
		"{{*}}/things/{{*}}:name?x={{open",
		"{{parent}}/things/{{%thing}}:name?x={{open",
		"{{parent}}/things/{{name}}:name?x={{open",
		"{{%parent}}/things/{{%name}}:name?x={{open",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPiecesSpellTheirTemplate(t *testing.T) {
	parts := []string{"{{", "}}", "{", "}", "%", "name", "/"}
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		var b strings.Builder
		for range random.IntN(12) {
			b.WriteString(parts[random.IntN(len(parts))])
		}
		if got := mapping.Rewrite(b.String(), mapping.Piece.String); got != b.String() {
			t.Fatalf("%q is written again as %q", b.String(), got)
		}
	}
}
