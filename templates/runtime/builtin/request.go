package builtin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file has the hooks that change the request which is about to be sent.

// WithBody gives a request the JSON that a template spells. An object is laid over the body that is there.
func WithBody(template string) lifecycle.StepHook {
	return func(_ context.Context, run *lifecycle.Run) error {
		body, err := FillJSON(run.Scope(), template)
		if err != nil {
			return fmt.Errorf("with_body: %w", err)
		}
		present := mapping.AsObject(run.Request.Body)
		switch {
		case present == nil && run.Request.Body != nil:
			return errors.New("with_body cannot add to a body that is a list")
		case present != nil && mapping.AsObject(body) != nil:
			mapping.Merge(present, mapping.AsObject(body))
		default:
			run.Request.Body = body
		}
		return nil
	}
}

// FillJSON returns the value that JSON with placeholders spells. Inside quotes, a placeholder gives text.
// Outside, it gives the field's JSON value. Neither can add to the JSON around it.
func FillJSON(s *mapping.Scope, template string) (any, error) {
	var text strings.Builder
	inQuotes, withoutEscapes := false, strings.NewReplacer(`\\`, "", `\"`, "")
	for _, piece := range mapping.Pieces(template) {
		if piece.Name == "" {
			text.WriteString(piece.Text)
			inQuotes = inQuotes != (strings.Count(withoutEscapes.Replace(piece.Text), `"`)%2 == 1)
			continue
		}
		if strings.HasSuffix(withoutEscapes.Replace(text.String()), `\`) {
			return nil, fmt.Errorf("a lone backslash comes before %s", piece)
		}
		v, err := placeholderValue(s, piece.Name, inQuotes)
		if err != nil {
			return nil, err
		}
		encoded, err := json.Marshal(v)
		if err != nil {
			return nil, err
		}
		if inQuotes {
			encoded = encoded[1 : len(encoded)-1]
		}
		text.Write(encoded)
	}
	return parseJSON(text.String())
}

func placeholderValue(s *mapping.Scope, name string, asText bool) (any, error) {
	f := s.Fields.Named(name)
	if asText || f == nil {
		return s.Placeholder(name), nil
	}
	v := s.Attrs[name]
	if f.Kind < mapping.Map && !f.Unset(v) {
		v, _ = mapping.Scalar(f.Kind, v) // state holds even a numeric id as text
	}
	return s.Expand(f, v, mapping.ForCall)
}

// NewOnlyIf fails a create that succeeds with any other status, for an API that answers a name which is
// taken with the object that has it.
func NewOnlyIf(status int) lifecycle.StepHook {
	return func(_ context.Context, run *lifecycle.Run) error {
		run.NewStatus = status
		return nil
	}
}
