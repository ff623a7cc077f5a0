package api

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Text without quotes can look like YAML's own syntax: #fff is a comment, !important a tag and &amp
// an anchor. The parser drops these without a word, so this file finds them.

var (
	// trueComment has a space after its hash, as text that was meant for a value seldom does.
	trueComment  = regexp.MustCompile(`^#+\s+\S`)
	standardTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq"}
	// oneWordKeys cannot hold a space, so a hash after their value does start a comment.
	oneWordKeys = []string{"name", "api_name", "min_version", "exact_version", "include", "resource", "call", "field"}
)

// suspectComment returns the comment beside a scalar if it may have been meant as text, or "".
func suspectComment(n *yaml.Node) string {
	if !isPlain(n) || trueComment.MatchString(n.LineComment) {
		return ""
	}
	return strings.TrimSpace(n.LineComment)
}

// hasStrayTag reports a tag that means nothing here. Some of Magic Modules' files still have Ruby's.
func hasStrayTag(n *yaml.Node) bool {
	known := n.Tag == removeTag || slices.Contains(standardTags, n.Tag) || strings.HasPrefix(n.Tag, "!ruby/")
	return n.Style&yaml.TaggedStyle != 0 && !known
}

func strayTagMessage(n *yaml.Node) string {
	hint := cmp.Or(Suggest(n.Tag, []string{removeTag}), "; put quotes around text that starts with !")
	return fmt.Sprintf("%s is read as a YAML tag, and has no effect%s", n.Tag, hint)
}

// lostText says how YAML's syntax has taken a scalar's text, or the start of it. It is "" if it has not.
func lostText(n *yaml.Node) string {
	switch {
	case n.Kind != yaml.ScalarNode:
		return ""
	case hasStrayTag(n):
		return strayTagMessage(n)
	case isBlank(n) && n.Anchor != "":
		return anchorMessage(n)
	case isBlank(n) && suspectComment(n) != "":
		return fmt.Sprintf("%s is read as a comment, which leaves no value; put quotes around text that starts with #", suspectComment(n))
	case isNull(n) && isPlain(n) && (n.Value == "NULL" || n.Value == "Null"):
		return fmt.Sprintf("%s is read as no value; put quotes around it, or write null", n.Value)
	}
	return ""
}

func anchorMessage(n *yaml.Node) string {
	return fmt.Sprintf("&%s is read as a YAML anchor that nothing refers to; put quotes around text that starts with &", n.Anchor)
}

// checkText reports what YAML's syntax has taken from a key's scalar. It returns false if the scalar
// is of no use. A loss in a description changes no behaviour, so it does not stop generation.
func (d decoder) checkText(n *yaml.Node, key *Key) bool {
	if lost := lostText(n); lost != "" {
		if key.Name == "description" {
			d.diags.Warnf(d.pos(n), "%s", lost)
			return !isNull(n)
		}
		d.diags.Errorf(d.pos(n), "%s", lost)
		return false
	}
	oneWord := key.Enum != nil || key.Hook != "" || slices.Contains(oneWordKeys, key.Name)
	if n.Tag != "!!str" || !isPlain(n) || oneWord {
		return true
	}
	if comment := suspectComment(n); comment != "" {
		d.diags.Warnf(d.pos(n), "%s is read as a comment, and not as part of %s; put quotes around the text, or a space after #",
			comment, key.Name)
	}
	if n.Anchor != "" {
		d.diags.Warnf(d.pos(n), "%s", anchorMessage(n))
	}
	return true
}

// checkData applies checkText to all of a value that holds data, and finds keys and entries that
// were left without a value. It returns false if the value is of no use.
func (d decoder) checkData(n *yaml.Node, key *Key) bool {
	switch {
	case n.Tag == removeTag:
		d.diags.Errorf(d.pos(n), "there is nothing here to remove: %s is replaced whole", key.Name)
		return false
	case isBlank(n) && lostText(n) == "":
		d.diags.Errorf(d.pos(n), "a value is missing in %s; put quotes around text that starts with #, and a space after a key's colon", key.Name)
		return false
	case n.Kind == yaml.ScalarNode:
		return d.checkText(n, key)
	}
	usable := true
	for i, child := range n.Content {
		if isKey := n.Kind == yaml.MappingNode && i%2 == 0; !isKey {
			usable = d.checkData(child, key) && usable
		} else if !d.checkKey(child) {
			return false
		}
	}
	return usable
}

// checkKey finds a placeholder without quotes, which YAML reads as a mapping whose key is a mapping.
func (d decoder) checkKey(k *yaml.Node) bool {
	if k.Kind != yaml.ScalarNode {
		d.diags.Errorf(d.pos(k), "a key must be text; put quotes around text that starts with { or [")
		return false
	}
	if k.Style&yaml.TaggedStyle != 0 && k.Tag != "!!str" {
		d.diags.Errorf(d.pos(k), "%s is read as a YAML tag; put quotes around a key that starts with !", k.Tag)
		return false
	}
	return true
}
