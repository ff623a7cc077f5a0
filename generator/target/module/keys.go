package module

import (
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
)

// keysView is the search for misspelt keys. HCL has no recursion, so it has a step for each level.
type keysView struct {
	// Known has the keys that each shape of object takes. A shape is a dot before each name on the
	// way to it, and the entries of a map have the shape of their shared values.
	Known []argument
	// Maps has the name of each map of objects, with the shape of its entries.
	Maps   []argument
	Levels []levelView
}

type levelView struct{ From, To int }

func newKeys(of *variant) keysView {
	var view keysView
	var top []string
	depth := 0
	for _, v := range of.variables {
		top = append(top, v.name)
		if v.role == entry {
			view.Maps = append(view.Maps, argument{v.name, hcltext.Quote("." + v.of.sharedName())})
			continue
		}
		for p := range v.places() {
			if p.Kind.Nested() {
				view.Known = append(view.Known, argument{hcltext.Quote("." + p.path), quoteAll(p.inside.open().names())})
				depth = max(depth, strings.Count(p.path, ".")+1)
			}
		}
	}
	view.Known = append([]argument{{`""`, quoteAll(top)}}, view.Known...)
	for i := range depth {
		view.Levels = append(view.Levels, levelView{i, i + 1})
	}
	return view
}
