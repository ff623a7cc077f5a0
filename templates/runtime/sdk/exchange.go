package sdk

import (
	"context"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// exchange carries between Server and a resource's function what ResourceData cannot hold.
type exchange struct {
	memo    mapping.Memo
	state   mapping.Object
	secrets []string
	// identity is what an import was given in place of an id.
	identity mapping.Object
}

type exchangeKey struct{}

func begin(ctx context.Context, private []byte) (context.Context, *exchange) {
	x := &exchange{memo: readMemo(private)}
	return context.WithValue(ctx, exchangeKey{}, x), x
}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

// redact makes text fit to show: without secrets, and of a length that a person can read.
func (x *exchange) redact(text string) string { return rest.Shorten(rest.Redact(text, x.secrets)) }

func logLine(ctx context.Context, line string) {
	if x, ok := ctx.Value(exchangeKey{}).(*exchange); ok {
		line = x.redact(line)
	}
	tflog.Debug(ctx, line)
}
