package docs

import (
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestLiteralIsHCL(t *testing.T) {
	const want = `{"example.com/team" = "$${a}", size = [1, true, null]}`
	if got := literal(mapping.Object{"example.com/team": "${a}", "size": []any{int64(1), true, nil}}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
