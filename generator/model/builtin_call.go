package model

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// call is a use of a built-in: its Go name, and arguments that are each a string or an int64.
type call struct {
	name string
	args []any
}

func calling(name string, args ...any) call { return call{name, args} }

// use makes the hook a built-in. Arguments are written as constants, so nothing else can reach the output.
func (h *Hook) use(c call) {
	h.Package, h.Builtin, h.Args = "builtin", c.name, c.args
	if pkg, name, qualified := strings.Cut(c.name, "."); qualified {
		h.Package, h.Builtin = pkg, name
	}
	h.Go = h.Package + "." + h.Builtin
	if len(c.args) > 0 {
		h.Go += fmt.Sprintf("("+strings.Repeat("%#v, ", len(c.args)-1)+"%#v)", c.args...)
	}
}

// builtinCall reads a reference. It gives the zero call if that names no built-in.
func builtinCall(kind, ref string) (call, error) {
	ref = cmp.Or(Spellings[strings.Join(strings.Fields(ref), " ")], ref)
	name, _, _ := strings.Cut(ref, "(")
	for _, b := range Builtins {
		own := name == b.Name
		if !own && !slices.Contains(b.Aliases, name) {
			continue
		}
		args, err := arguments(ref, b.Args)
		switch {
		case b.Kind == kind && err == nil:
			return call{b.Func, args}, nil
		case own && err != nil:
			return call{}, err
		case own:
			return call{}, fmt.Errorf("%s is a hook of the kind %s, and this key takes the kind %s", name, b.Kind, kind)
		}
	}
	return call{}, nil
}

func codecCalls(ref string) (expand, flatten call, err error) {
	if ref == "" {
		return call{}, call{}, nil
	}
	name, _, _ := strings.Cut(ref, "(")
	var known []string
	for _, c := range Codecs {
		if c.Name == name {
			args, err := arguments(ref, c.Args)
			return call{c.Expand, args}, call{c.Flatten, args}, err
		}
		known = append(known, c.Name)
	}
	return call{}, call{}, fmt.Errorf("%q is not one of %s%s", name, strings.Join(known, ", "), api.Suggest(name, known))
}

var quoted = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'[^']*'|` + "`[^`]*`")

// asGoString rewrites text in single quotes, which is taken as it stands.
func asGoString(literal string) string {
	if literal[0] != '\'' {
		return literal
	}
	return strconv.Quote(literal[1 : len(literal)-1])
}

// arguments evaluates a reference's arguments, which are Go constants or text in single quotes.
func arguments(ref, kinds string) ([]any, error) {
	name, rest, called := strings.Cut(ref, "(")
	if kinds == "" && !called {
		return nil, nil
	}
	words := strings.NewReplacer("s", `"text", `, "i", "number, ").Replace(kinds)
	wrong := fmt.Errorf("%s is written %s", name, strings.TrimSuffix(name+"("+strings.TrimSuffix(words, ", ")+")", "()"))
	source := "f(" + quoted.ReplaceAllStringFunc(rest, asGoString)
	expr, err := parser.ParseExpr(source)
	parsed, isCall := expr.(*ast.CallExpr)
	if err != nil || !isCall || kinds == "" || len(parsed.Args) != len(kinds) {
		return nil, wrong
	}
	args := make([]any, len(kinds))
	for i, arg := range parsed.Args {
		value, err := types.Eval(token.NewFileSet(), nil, token.NoPos, source[arg.Pos()-1:arg.End()-1])
		if err != nil || value.Value == nil {
			return nil, wrong
		}
		args[i] = constant.Val(value.Value)
		_, isText := args[i].(string)
		_, isNumber := args[i].(int64)
		if kinds[i] == 's' && !isText || kinds[i] == 'i' && !isNumber {
			return nil, wrong
		}
	}
	return args, nil
}

// checkArguments checks what the types of a built-in's arguments leave open.
func (b *builder) checkArguments(hook *Hook) {
	report := func(format string, args ...any) { b.diags.Errorf(hook.Pos, hook.Key+": "+format, args...) }
	pattern := func(arg any) {
		if _, err := regexp.Compile(mapping.Text(arg)); err != nil {
			report("%q is not a valid RE2 expression: %s", arg, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		}
	}
	if hook.Key == "custom_diff" && len(hook.Args) > 0 {
		// Each built-in for plans starts with a field's path. It is no error, as an override may have removed the field.
		if path := mapping.Text(hook.Args[0]); !b.declares(nil, path) {
			b.diags.Warnf(hook.Pos, "%s does nothing, as %s is not a field%s", hook.Ref, path, b.suggestPath(path))
		}
	}
	switch hook.Builtin {
	case "IgnorePattern":
		pattern(hook.Args[0])
	case "GoneIf":
		pattern(hook.Args[1])
		if status := hook.Args[0].(int64); status < 300 || status > 599 {
			report("gone_if takes a status from 300 to 599, and not %d; for a success with nothing in it, use gone_if_empty", status)
		}
	case "NewOnlyIf":
		if status := hook.Args[0].(int64); status/100 != 2 || hook.Key != "pre_create" {
			report("new_only_if is for pre_create, and takes a status from 200 to 299")
		}
	case "WithBody":
		template := mapping.Text(hook.Args[0])
		if !strings.HasPrefix(hook.Key, "pre_") {
			report("with_body changes a request, so it is for the hooks that run before one")
		} else if _, err := builtin.FillJSON(new(mapping.Resource).Scope(nil, nil), template); err != nil {
			report("with_body: %v", err)
		}
		b.checkNames(hook.Pos, hook.Key, template, true)
	}
}
