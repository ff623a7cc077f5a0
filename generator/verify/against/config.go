package against

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/generator/verify/plugin"
)

// item is a resource, a data source or a named value in a configuration.
type item struct {
	// address is how an expression refers to it, as in data.TYPE.NAME or local.NAME.
	address string
	// value is set for a local value or a variable. The rest is for the others.
	value hcl.Expression

	plugin.Type
	body    *hclsyntax.Body
	ignored []cty.Path

	refersTo []hcl.Traversal
}

// parse returns the items of a configuration, each after those that it refers to.
func parse(text string) ([]*item, error) {
	file, diags := hclsyntax.ParseConfig([]byte(text), "configuration", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, diags
	}
	var items []*item
	for _, block := range file.Body.(*hclsyntax.Body).Blocks {
		switch {
		case (block.Type == "resource" || block.Type == "data") && len(block.Labels) == 2:
			object, err := objectItem(block)
			if err != nil {
				return nil, err
			}
			items = append(items, object)
		case block.Type == "locals":
			for _, name := range slices.Sorted(maps.Keys(block.Body.Attributes)) {
				items = append(items, valueItem("local."+name, block.Body.Attributes[name]))
			}
		case block.Type == "variable" && len(block.Labels) == 1 && block.Body.Attributes["default"] != nil:
			items = append(items, valueItem("var."+block.Labels[0], block.Body.Attributes["default"]))
		case !slices.Contains([]string{"terraform", "provider", "output"}, block.Type):
			return nil, fmt.Errorf("it has a %s block, which only Terraform can run", block.Type)
		}
	}
	return ordered(items)
}

func valueItem(address string, written *hclsyntax.Attribute) *item {
	return &item{address: address, value: written.Expr, refersTo: written.Expr.Variables()}
}

// objectItem takes out of a block what is Terraform's own, and leaves the provider's.
func objectItem(block *hclsyntax.Block) (*item, error) {
	it := &item{Type: plugin.Type{Name: block.Labels[0], Data: block.Type == "data"}, body: block.Body}
	it.address = fmt.Sprintf("%s.%s", it.Type, block.Labels[1])
	for _, name := range []string{"count", "for_each"} {
		if it.body.Attributes[name] != nil {
			return nil, fmt.Errorf("it uses %s, which only Terraform can run", name)
		}
	}
	_ = hclsyntax.VisitAll(it.body, func(node hclsyntax.Node) hcl.Diagnostics { // the visitor reports nothing
		if reference, ok := node.(*hclsyntax.ScopeTraversalExpr); ok {
			it.refersTo = append(it.refersTo, reference.Traversal)
		}
		return nil
	})
	delete(it.body.Attributes, "provider")
	delete(it.body.Attributes, "depends_on")
	isLifecycle := func(inner *hclsyntax.Block) bool { return inner.Type == "lifecycle" }
	if i := slices.IndexFunc(it.body.Blocks, isLifecycle); i >= 0 {
		if written := it.body.Blocks[i].Body.Attributes["ignore_changes"]; written != nil {
			it.ignored = ignoredPaths(written.Expr)
		}
	}
	it.body.Blocks = slices.DeleteFunc(it.body.Blocks, isLifecycle)
	return it, nil
}

func ignoredPaths(list hcl.Expression) (paths []cty.Path) {
	if hcl.ExprAsKeyword(list) == "all" {
		return []cty.Path{nil}
	}
	for _, traversal := range list.Variables() {
		path := cty.GetAttrPath(traversal.RootName())
		for _, step := range traversal[1:] {
			switch step := step.(type) {
			case hcl.TraverseAttr:
				path = path.GetAttr(step.Name)
			case hcl.TraverseIndex:
				path = path.Index(step.Key)
			}
		}
		paths = append(paths, path)
	}
	return paths
}

// needs reports whether the item refers to another.
func (it *item) needs(other *item) bool {
	return slices.ContainsFunc(it.refersTo, func(traversal hcl.Traversal) bool {
		text := traversal.RootName() + "."
		for _, step := range traversal[1:] {
			if attr, ok := step.(hcl.TraverseAttr); ok {
				text += attr.Name + "."
			}
		}
		return strings.HasPrefix(text, other.address+".")
	})
}

func ordered(waiting []*item) (items []*item, err error) {
	for len(waiting) > 0 {
		ready := slices.IndexFunc(waiting, func(it *item) bool { return !slices.ContainsFunc(waiting, it.needs) })
		if ready < 0 {
			return nil, fmt.Errorf("%s is part of a cycle", waiting[0].address)
		}
		items = append(items, waiting[ready])
		waiting = slices.Delete(waiting, ready, ready+1)
	}
	return items, nil
}

// values has what each item of a configuration stands for, by its address.
type values map[string]cty.Value

func (v values) scope() *hcl.EvalContext {
	return &hcl.EvalContext{Functions: functions, Variables: v.nested()}
}

// nested turns addresses with dots into objects.
func (v values) nested() map[string]cty.Value {
	top, below := map[string]cty.Value{}, map[string]values{}
	for address, value := range v {
		first, rest, deeper := strings.Cut(address, ".")
		if !deeper {
			top[first] = value
			continue
		}
		if below[first] == nil {
			below[first] = values{}
		}
		below[first][rest] = value
	}
	for name, inner := range below {
		top[name] = cty.ObjectVal(inner.nested())
	}
	return top
}
