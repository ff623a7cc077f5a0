package tfplan2cai

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
)

// secrecy is what a plan shows about whether an expression's value is sensitive.
type secrecy int

const (
	public secrecy = iota
	// doubtful is for a value that comes through a local or a function, which a plan does not describe.
	doubtful
	secret
)

// tracer follows an expression's references to their sources. It is for the values that Terraform
// hands to a provider without their marks.
type tracer struct {
	doc     *document
	secrets *secrets
	// blocks has the arguments of each resource and data source, by address.
	blocks map[string]expressions
	// followed has the outcome of each reference, by its address.
	followed map[string]secrecy
	// readDataSources adds the marks of data sources to secrets. It reads the whole plan again.
	readDataSources func()
}

func newTracer(doc *document, s *secrets) *tracer {
	t := &tracer{doc: doc, secrets: s, blocks: map[string]expressions{}, followed: map[string]secrecy{}}
	t.readDataSources = sync.OnceFunc(func() {
		for address, values := range doc.dataSources() {
			var found marks
			found.add(values)
			s.addMarks(address, found)
		}
	})
	doc.eachBlock(func(path modulePath, b *block) { t.blocks[path.prefix()+b.Address] = b.Expressions })
	return t
}

func (doc *document) eachBlock(visit func(modulePath, *block)) {
	doc.Configuration.call(nil).walk(nil, func(path modulePath, c call) {
		for _, b := range c.Module.Resources {
			if b != nil {
				visit(path, b)
			}
		}
	})
}

// expression traces an argument in a module. An absent one is public.
func (t *tracer) expression(path modulePath, raw json.RawMessage) (worst secrecy) {
	x := parseExpression(raw)
	if raw == nil || x.Constant != nil {
		return public
	}
	if len(x.References) == 0 {
		return doubtful // it calls a function, which may be sensitive()
	}
	for _, ref := range x.uses() {
		worst = max(worst, t.reference(path, ref))
	}
	return worst
}

func (t *tracer) reference(path modulePath, ref string) secrecy {
	address := path.prefix() + ref
	if outcome, seen := t.followed[address]; seen {
		return outcome
	}
	t.followed[address] = public // a cycle adds nothing
	t.followed[address] = t.follow(path, append(strings.Split(withoutKeys(ref), "."), "", "", ""))
	return t.followed[address]
}

// follow takes the steps of a reference, padded with empty ones.
func (t *tracer) follow(path modulePath, steps []string) secrecy {
	switch steps[0] {
	case "count", "path", "terraform", "tofu":
		return public
	case "ephemeral":
		return secret
	case "var":
		return t.variable(path, steps[1])
	case "module":
		return t.outputs(path.child(steps[1]), steps[2])
	case "local", "each":
		if t.hasSecrets(path) {
			return doubtful
		}
		return public
	case "data":
		t.readDataSources()
		address := path.prefix() + strings.Join(steps[:3], ".")
		// All that a data source gives may be made from what it is given.
		if slices.ContainsFunc(t.secrets.marked[address], func(name string) bool { return t.blocks[address][name] != nil }) {
			return secret
		}
		return t.attribute(address, steps[3])
	}
	return t.attribute(path.prefix()+strings.Join(steps[:2], "."), steps[2])
}

func (t *tracer) variable(path modulePath, name string) secrecy {
	c := t.doc.Configuration.call(path)
	v, declared := c.Module.Variables[name]
	switch {
	case v.secret():
		return secret
	case len(path) > 0:
		return t.expression(path[:len(path)-1], c.Expressions[name])
	case declared && t.doc.Variables[name] == nil:
		return secret // only an ephemeral variable is kept out of a plan
	}
	return public
}

// outputs traces one output of a module, or all if the name is empty.
func (t *tracer) outputs(path modulePath, only string) (worst secrecy) {
	for name, output := range t.doc.Configuration.call(path).Module.Outputs {
		switch {
		case only != "" && name != only:
		case output.Sensitive:
			return secret
		default:
			worst = max(worst, t.expression(path, output.Expression))
		}
	}
	return worst
}

// attribute traces one attribute of a resource, or all if the name is empty.
func (t *tracer) attribute(address, name string) secrecy {
	if marked := t.secrets.marked[address]; slices.Contains(marked, name) || name == "" && len(marked) > 0 {
		return secret
	}
	return public
}

// hasSecrets reports whether the plan shows anything sensitive that a module's locals could use.
func (t *tracer) hasSecrets(path modulePath) bool {
	m := t.doc.Configuration.call(path).Module
	for name := range m.Variables {
		unset := len(path) == 0 && t.doc.Variables[name] != nil && t.doc.variable(name) == nil
		if !unset && t.variable(path, name) == secret {
			return true
		}
	}
	for _, child := range m.Calls {
		for _, output := range child.Module.Outputs {
			if output.Sensitive {
				return true
			}
		}
	}
	t.readDataSources()
	return len(t.secrets.marked) > 0
}
