package lifecycle

import "github.com/tfloom/tfloom/templates/runtime/mapping"

// ConstantBody returns the JSON that every request of the call holds, with its placeholders filled.
func (c *Call) ConstantBody(s *mapping.Scope) mapping.Object {
	return mapping.AsObject(rendered(s, c.Body))
}
