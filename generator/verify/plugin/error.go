package plugin

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// Error is a mistake in a configuration, or an error that a provider reported.
type Error struct {
	// Attribute is the dotted path, without indexes, of the attribute to blame. It may be empty.
	Attribute string
	Message   string
}

func (e *Error) Error() string { return e.Message }

type diagnostics []struct {
	Severity, Summary, Detail string
	Attribute                 attributePath
}

// err returns the first error, or nil if there are only warnings.
func (list diagnostics) err() error {
	for _, d := range list {
		if d.Severity == "ERROR" {
			return &Error{Attribute: dotted(d.Attribute.path()), Message: strings.TrimSuffix(d.Summary+": "+d.Detail, ": ")}
		}
	}
	return nil
}

type attributePath struct {
	Steps []struct {
		AttributeName, ElementKeyString *string
		ElementKeyInt                   int64 `json:",string"`
	}
}

func (a attributePath) path() (path cty.Path) {
	for _, step := range a.Steps {
		switch {
		case step.AttributeName != nil:
			path = path.GetAttr(*step.AttributeName)
		case step.ElementKeyString != nil:
			path = path.IndexString(*step.ElementKeyString)
		default:
			path = path.IndexInt(int(step.ElementKeyInt))
		}
	}
	return path
}

// dotted names the attributes on a path, and leaves out its indexes and keys.
func dotted(path cty.Path) string {
	var names []string
	for _, step := range path {
		if attr, ok := step.(cty.GetAttrStep); ok {
			names = append(names, attr.Name)
		}
	}
	return strings.Join(names, ".")
}

// explain words the failure of a call. It ends a process that is lost or still busy with the call,
// so that its requests cannot be taken for a later call's.
func (p *Provider) explain(ctx context.Context, err error) error {
	code := status.Code(err)
	switch {
	case err == nil:
		return nil
	case code == codes.DeadlineExceeded || errors.Is(ctx.Err(), context.DeadlineExceeded):
		p.Close()
		return fmt.Errorf("the provider did not answer within %v", CallLimit)
	case code == codes.Unavailable || code == codes.Canceled:
		p.Close()
		return fmt.Errorf("the provider crashed%s", p.crash)
	}
	return err
}
