package module

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// rule is a check that a module can make by itself. Other checks are left to the provider.
type rule struct {
	kind      ruleKind
	low, high int64
	// texts has an enum's values, or a pattern.
	texts []string
}

type ruleKind int

const (
	oneOf ruleKind = iota
	matches
	number     // bounds on a value
	characters // bounds on a string's length
	items      // bounds on a list's length
)

const unbounded = math.MaxInt64

// rules reads an input's enum, its list's size and the built-in hooks that validate it.
func (in *input) rules() []rule {
	var rules []rule
	if len(in.Enum) > 0 {
		rules = append(rules, rule{kind: oneOf, texts: in.Enum})
	}
	if (in.Kind == mapping.List || in.many()) && (in.MinItems > 0 || in.MaxItems > 0) {
		rules = append(rules, rule{kind: items, low: int64(in.MinItems), high: cmp.Or(int64(in.MaxItems), unbounded)})
	}
	for _, hook := range slices.Concat(in.Checks, in.ItemChecks) {
		switch hook.Builtin {
		case "Regexp":
			rules = append(rules, rule{kind: matches, texts: []string{hook.Args[0].(string)}})
		case "LengthBetween":
			rules = append(rules, rule{kind: characters, low: hook.Args[0].(int64), high: hook.Args[1].(int64)})
		case "IntBetween":
			rules = append(rules, rule{kind: number, low: hook.Args[0].(int64), high: hook.Args[1].(int64)})
		case "IntAtLeast":
			rules = append(rules, rule{kind: number, low: hook.Args[0].(int64), high: unbounded})
		}
	}
	return rules
}

// test is the rule as an HCL condition on a value that is not null.
func (r rule) test(value string) string {
	switch r.kind {
	case oneOf:
		return "contains(" + quoteAll(r.texts) + ", " + value + ")"
	case matches:
		return "can(regex(" + hcltext.Quote(r.texts[0]) + ", " + value + "))"
	case characters, items:
		value = "length(" + value + ")"
	}
	if r.high == unbounded {
		return fmt.Sprintf("%s >= %d", value, r.low)
	}
	if r.low == 0 && r.kind != number {
		return fmt.Sprintf("%s <= %d", value, r.high)
	}
	return fmt.Sprintf("%s >= %d && %[1]s <= %[3]d", value, r.low, r.high)
}

// words says what the rule asks, to follow "must". show marks up the definition's own text.
func (r rule) words(show func(string) string) string {
	var shown []string
	for _, text := range r.texts {
		if text != "" {
			shown = append(shown, show(text))
		}
	}
	bounds := fmt.Sprintf("from %d to %d", r.low, r.high)
	if r.high == unbounded {
		bounds = fmt.Sprintf("at least %d", r.low)
	} else if r.low == 0 && r.kind != number {
		bounds = fmt.Sprintf("at most %d", r.high)
	}
	length := strings.Replace(bounds, "at ", "of at ", 1)
	return map[ruleKind]string{
		oneOf: "be one of " + strings.Join(shown, ", "), matches: "match " + strings.Join(shown, ""),
		number: "be " + bounds, characters: "have a length " + length, items: "have a length " + length,
	}[r.kind]
}

func plain(text string) string { return text }

// covers reports whether the rule accepts all that another does.
func (r rule) covers(other rule) bool {
	return r.kind == other.kind && r.low <= other.low && r.high >= other.high &&
		!slices.ContainsFunc(other.texts, func(text string) bool { return !slices.Contains(r.texts, text) })
}

func validations(v *variable) []conditionView {
	var views []conditionView
	if v.name == keysInput {
		views = append(views, conditionView{"can(keys(jsondecode(var." + keysInput + ")))", hcltext.Quote("The input " + keysInput + " must be an object in JSON.")})
	}
	for p := range v.places() {
		for _, r := range p.rules() {
			views = append(views, conditionView{
				"alltrue(flatten(" + v.everywhere(p.trail, r) + "))", hcltext.Quote("The input " + p.path + " must " + r.words(plain) + "."),
			})
		}
	}
	return views
}

// everywhere is a nested list with the rule's verdict on each value that a trail leads to.
func (v *variable) everywhere(trail inputs, r rule) string {
	var loops string
	value := "var." + v.name
	for i, in := range trail {
		name, last := "v"+strconv.Itoa(i), i == len(trail)-1
		collection := in.each(value)
		switch {
		case i == 0 && v.role == entry:
			collection = value
		case last && r.kind == items:
			return loops + "[for list in [" + value + "] : " + r.test("list") + " if list != null]" + strings.Repeat("]", i)
		}
		loops += "[for " + name + " in " + collection + " : "
		value = name
		if !last {
			value += "." + trail[i+1].Name
		}
	}
	return loops + r.test(value) + strings.Repeat("]", len(trail))
}
