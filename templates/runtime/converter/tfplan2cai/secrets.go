package tfplan2cai

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// secrets holds the sensitive texts of a plan. Terraform's marks do not follow a value that a
// provider or a server copies, into a link or an email address say, so copies are found by their text.
type secrets struct {
	// texts are in lower case, as servers fold the case of many names.
	texts map[string]bool
	// lengths has the lengths of the texts that start with each run of shortestSecret bytes.
	lengths map[string][]int
	// marked has, by the address of their block, the attributes that hold a marked value.
	marked map[string][]string
}

const (
	// A text shorter than shortestSecret is found everywhere by chance, so it is not looked for.
	shortestSecret = 3
	// A text shorter than longSecret counts only where it is a whole word.
	longSecret = 8
)

// findSecrets gathers the values of sensitive variables, and those that are marked in resources.
func findSecrets(doc *document) *secrets {
	s := &secrets{texts: map[string]bool{}, lengths: map[string][]int{}, marked: map[string][]string{}}
	doc.Configuration.call(nil).walk(nil, func(path modulePath, c call) {
		for name, v := range c.Module.Variables {
			switch {
			case !v.secret():
			case len(path) == 0:
				s.add(doc.variable(name))
			case c.Expressions[name] != nil:
				s.add(decode(c.Expressions.get(name).Constant))
			default:
				s.add(decode(v.Default))
			}
		}
	})
	found := make([]marks, len(doc.Changes))
	_ = cai.Each(len(found), func(i int) error {
		// A value that was sensitive before the change may live on in what the server made of it.
		c := &doc.Changes[i]
		if hasMarks(c.Values.BeforeSensitive) {
			found[i].add(c.prior())
		}
		if hasMarks(c.Values.AfterSensitive) {
			found[i].add(c.planned())
		}
		return nil
	})
	for i, m := range found {
		s.addMarks(doc.Changes[i].Address, m)
	}
	return s
}

// variable returns the value of one of the root module's variables.
func (doc *document) variable(name string) any {
	if v := doc.Variables[name]; v != nil {
		return v.Value
	}
	return nil
}

// marks has the top-level attributes of an object that hold a marked value, and the marked texts.
type marks struct {
	attributes []string
	texts      []any
}

// hasMarks looks at a tree of marks without decoding it.
func hasMarks(tree json.RawMessage) bool { return bytes.Contains(tree, []byte("true")) }

func (found *marks) add(object marked) {
	var visit func(attribute string, m marked)
	visit = func(attribute string, m marked) {
		if m.secret() && !blank(m.value) {
			found.attributes = append(found.attributes, attribute)
			// One sensitive item marks a whole set, so the texts of a collection are not all secrets.
			if _, isText := m.value.(string); isText {
				found.texts = append(found.texts, m.value)
			}
		}
		for key := range mapping.AsObject(m.sensitive) {
			visit(attribute, m.key(key))
		}
		for i := range mapping.Items(m.sensitive) {
			visit(attribute, m.item(i))
		}
	}
	for attribute := range mapping.AsObject(object.value) {
		visit(attribute, object.key(attribute))
	}
}

func (s *secrets) addMarks(address string, found marks) {
	s.add(found.texts)
	if len(found.attributes) > 0 {
		block := withoutKeys(address)
		s.marked[block] = distinct(append(s.marked[block], found.attributes...))
	}
}

// add takes each text and number in a value for a secret.
func (s *secrets) add(v any) {
	mapping.Leaves(v, func(leaf any) {
		text := strings.ToLower(strings.TrimSpace(mapping.Text(leaf)))
		if len(text) < shortestSecret || text == "true" || text == "false" {
			return
		}
		s.texts[text] = true
		if start := text[:shortestSecret]; !slices.Contains(s.lengths[start], len(text)) {
			s.lengths[start] = append(s.lengths[start], len(text))
		}
	})
}

// foundIn reports whether a text holds a secret.
func (s *secrets) foundIn(text string) bool {
	if len(s.texts) == 0 {
		return false
	}
	text = strings.ToLower(text)
	for start := range len(text) - shortestSecret + 1 {
		for _, length := range s.lengths[text[start:start+shortestSecret]] {
			end := start + length
			if end > len(text) || !s.texts[text[start:end]] {
				continue
			}
			if length >= longSecret || !inWord(text, start-1) && !inWord(text, end) {
				return true
			}
		}
	}
	return false
}

// inWord reports whether a text in lower case has a letter or a digit at an index.
func inWord(text string, i int) bool {
	return i >= 0 && i < len(text) && ('a' <= text[i] && text[i] <= 'z' || '0' <= text[i] && text[i] <= '9')
}
