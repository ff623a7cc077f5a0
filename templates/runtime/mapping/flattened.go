package mapping

import (
	"fmt"
	"slices"
	"strings"
)

// Flattened holds the hooks of a JSON object whose fields join the block around it. The object has
// no attribute of its own, so each hook takes its JSON and gives JSON.
type Flattened struct {
	In      string // the path of that block, as in a.b; empty for the top level
	API     string
	Expand  ConvertHook
	Flatten ConvertHook
}

// isBlock reports whether the scope is one of the blocks at a path.
func (s *Scope) isBlock(path string) bool {
	steps := slices.DeleteFunc(strings.Split(s.prefix, "."), func(step string) bool { return strings.Trim(step, "-0123456789") == "" })
	return strings.Join(steps, ".") == path
}

// expandFlattened runs the hooks of the objects that some of the body's fields lie in.
func (s *Scope) expandFlattened(fields Fields, body Object) (Object, error) {
	for _, o := range s.Resource.Flattened {
		liesInside := func(f *Field) bool { return strings.HasPrefix(f.API, o.API+".") }
		if o.Expand == nil || !s.isBlock(o.In) || !slices.ContainsFunc(fields, liesInside) {
			continue
		}
		out, err := o.Expand(s, Dig(body, o.API))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o.API, err)
		} else if out != nil || Dig(body, o.API) != nil {
			Put(body, o.API, out)
		}
	}
	return body, nil
}

// readFlattened gives a response as the objects' hooks rewrite it.
func (s *Scope) readFlattened(response Object) (Object, error) {
	for _, o := range s.Resource.Flattened {
		if o.Flatten == nil || !s.isBlock(o.In) {
			continue
		}
		response = Copy(response)
		out, err := o.Flatten(s, Dig(response, o.API))
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", o.API, err)
		}
		Put(response, o.API, out)
	}
	return response, nil
}
