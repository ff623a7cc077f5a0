package sdk

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// failure gives the diagnostics for an error, or none.
func failure(err error) []*tfprotov5.Diagnostic {
	if err == nil {
		return nil
	}
	return []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: err.Error()}}
}

func warning(text string) *tfprotov5.Diagnostic {
	return &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityWarning, Summary: text}
}

func isError(d *tfprotov5.Diagnostic) bool { return d.Severity == tfprotov5.DiagnosticSeverityError }

func hasError(diags []*tfprotov5.Diagnostic) bool { return slices.ContainsFunc(diags, isError) }

// recovering turns a panic into an error. A hook may panic on a value that it does not expect, and
// a crash would lose the state of every object that is being made.
func recovering(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the provider has a fault: %v\n%s", cause, debug.Stack())
		}
	}()
	return do()
}

// redact makes text fit to show: without secrets, and of a length that a person can read.
func redact(text string, secrets []string) string { return rest.Shorten(rest.Redact(text, secrets)) }

// secretsKey is the context key for the secrets of the object that a request is made for.
type secretsKey struct{}

// logLine is the client's log. One client serves every object, so the secrets come with the context.
func logLine(ctx context.Context, line string) {
	secrets, _ := ctx.Value(secretsKey{}).([]string)
	tflog.Debug(ctx, redact(line, secrets))
}
