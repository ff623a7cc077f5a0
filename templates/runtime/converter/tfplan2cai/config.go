package tfplan2cai

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// configuration is tfjson.Config with its expressions left raw: few are ever looked at.
type configuration struct {
	Providers map[string]struct {
		Module      string      `json:"module_address"`
		Expressions expressions `json:"expressions"`
	} `json:"provider_config"`
	Root module `json:"root_module"`
}

type module struct {
	Resources []*block            `json:"resources"`
	Variables map[string]variable `json:"variables"`
	Calls     map[string]call     `json:"module_calls"`
	Outputs   map[string]struct {
		Sensitive  bool            `json:"sensitive"`
		Expression json.RawMessage `json:"expression"`
	} `json:"outputs"`
}

type call struct {
	Expressions expressions `json:"expressions"`
	Module      module      `json:"module"`
}

type variable struct {
	Default   json.RawMessage `json:"default"`
	Sensitive bool            `json:"sensitive"`
	Ephemeral bool            `json:"ephemeral"`
}

func (v variable) secret() bool { return v.Sensitive || v.Ephemeral }

// block is a resource as it is written.
type block struct {
	Address     string      `json:"address"`
	ProviderKey string      `json:"provider_config_key"`
	Expressions expressions `json:"expressions"`
}

type expressions map[string]json.RawMessage

// expression is all that a plan keeps of one. One that is not a constant shows what it refers to,
// and not what it does with that: var.a and "${var.a}-b" look the same.
type expression struct {
	// Constant is nil if the expression is not one.
	Constant   json.RawMessage `json:"constant_value"`
	References []string        `json:"references"`
}

// parseExpression gives an empty expression for a block or an absent argument.
func parseExpression(raw json.RawMessage) (x expression) {
	if len(raw) > 0 && raw[0] == '{' {
		_ = json.Unmarshal(raw, &x) // an expression that cannot be read says nothing
	}
	return x
}

// uses returns a reference for each time that the expression refers to something. A plan follows
// each with its prefixes, which are left out.
func (x expression) uses() (refs []string) {
	for i, ref := range x.References {
		if i == 0 || !isPrefix(ref, x.References[i-1]) {
			refs = append(refs, ref)
		}
	}
	return refs
}

func isPrefix(prefix, ref string) bool {
	return strings.HasPrefix(ref, prefix+".") || strings.HasPrefix(ref, prefix+"[")
}

func (e expressions) get(name string) expression { return parseExpression(e[name]) }

// reference returns the one thing that an argument refers to, or "".
func (e expressions) reference(name string) string {
	if refs := e.get(name).uses(); len(refs) == 1 {
		return refs[0]
	}
	return ""
}

var instanceKey = regexp.MustCompile(`\[(\d+|"(\\.|[^"\\])*")\]`)

// withoutKeys turns an instance's address into that of its block.
func withoutKeys(address string) string {
	if !strings.Contains(address, "[") {
		return address
	}
	return instanceKey.ReplaceAllString(address, "")
}

// written is what a resource's configuration says.
type written struct {
	arguments expressions
	provider  *provider
	// secretPolicy is true if policy_data comes from a data source that was given a sensitive value.
	secretPolicy bool
}

// hasConstant reports whether an argument is a constant with this text, or holds one.
func (w written) hasConstant(argument, text string) (found bool) {
	mapping.Leaves(decode(w.arguments[argument]), func(leaf any) { found = found || leaf == text })
	return found
}

// modulePath has the names of the calls that lead from the root to a module.
type modulePath []string

// pathOf reads a module's address, such as module.a.module.b.
func pathOf(address string) (path modulePath) {
	for i, step := range strings.Split(address, ".") {
		if i%2 == 1 {
			path = append(path, step)
		}
	}
	return path
}

func (p modulePath) child(name string) modulePath { return append(slices.Clip(p), name) }

// prefix starts the addresses of the module's blocks.
func (p modulePath) prefix() (prefix string) {
	for _, name := range p {
		prefix += "module." + name + "."
	}
	return prefix
}

// call returns the call of a module. The root's has no arguments.
func (c *configuration) call(path modulePath) call {
	at := call{Module: c.Root}
	for _, name := range path {
		at = at.Module.Calls[name]
	}
	return at
}

// walk visits a module and all below it.
func (c call) walk(path modulePath, visit func(modulePath, call)) {
	visit(path, c)
	for name, child := range c.Module.Calls {
		child.walk(path.child(name), visit)
	}
}

// providerKey returns the key of the configuration that a resource's provider_config_key stands for.
// Before Terraform 1.2 that names the resource's module even if the provider is inherited.
func (c *configuration) providerKey(key string) string {
	path, name, inModule := strings.Cut(key, ":")
	for inModule && len(c.Providers[key].Expressions) == 0 {
		end := strings.LastIndexByte(path, '.')
		if end < 0 {
			return name
		}
		path = path[:end]
		key = path + ":" + name
	}
	return key
}
