package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/generator/model"
)

// quirks gathers what the fake must do, by JSON path. The empty path is the whole resource.
type quirks struct{ byPath map[string]ordered }

// set gives a key to the quirk of a field, or with nil to that of the resource.
func (q *quirks) set(f *model.Field, key string, value any) *quirks {
	if f == nil {
		return q.keep("", key, value)
	}
	return q.keep(pathFor(f, key), key, value)
}

// pathFor gives the path of a quirk's key: the request's for one about writes, and else the response's.
func pathFor(f *model.Field, key string) string {
	if slices.Contains([]string{"chosen", "merges", "omitted", "on_create", "on_empty", "on_null", "on_update", "required"}, key) {
		return sendPath(f)
	}
	return readPath(f)
}

func (q *quirks) keep(path, key string, value any) *quirks {
	if q.byPath == nil {
		q.byPath = map[string]ordered{}
	}
	others := slices.DeleteFunc(q.byPath[path], func(p pair) bool { return p.key == key })
	q.byPath[path] = append(others, pair{key, value})
	return q
}

func (q *quirks) unset(f *model.Field, key string) {
	path := pathFor(f, key)
	if rest := slices.DeleteFunc(q.byPath[path], func(p pair) bool { return p.key == key }); len(rest) > 0 {
		q.byPath[path] = rest
	} else {
		delete(q.byPath, path)
	}
}

func (q *quirks) get(f *model.Field, key string) any {
	for _, p := range q.byPath[pathFor(f, key)] {
		if p.key == key {
			return p.value
		}
	}
	return nil
}

// respell notes the server's spelling of one made-up value.
func (q *quirks) respell(f *model.Field, sent, got string) {
	spellings, _ := q.get(f, "respell").(map[string]string)
	if spellings == nil {
		spellings = map[string]string{}
	}
	spellings[sent] = got
	q.set(f, "respell", spellings)
}

// learntMark ends each line that learn has written, and may write again.
const learntMark = " # learnt"

// lines returns each quirk as a YAML list item, by its path.
func (q *quirks) lines() map[string]string {
	lines := map[string]string{}
	for path, keys := range q.byPath {
		entry := slices.SortedFunc(slices.Values(keys), func(a, b pair) int { return strings.Compare(a.key, b.key) })
		if path != "" {
			entry = slices.Insert(entry, 0, pair{"field", path})
		}
		lines[path] = "- " + flow(ordered(entry)) + learntMark
	}
	return lines
}

// writeQuirks returns a quirks file with a resource's quirks in it. The lines that an earlier run wrote are
// replaced, except for fields that were not tried now. All others stay.
func writeQuirks(file *text, resource string, learnt map[string]string, tried func(path string) bool) error {
	key, list, err := file.topLevel(resource)
	if err != nil {
		return err
	}
	learnt = maps.Clone(learnt)
	indent, end := "  ", len(file.lines)
	switch {
	case key == nil && len(learnt) > 0:
		file.insert(end, resource+":")
	case key == nil:
		return nil
	case list.Tag == "!!null":
		end = key.Line
	case list.Kind != yaml.SequenceNode || list.Style&yaml.FlowStyle != 0:
		return fmt.Errorf("%s:%d: quirks can be added only to a list that has one entry a line, each after a dash", file.path, key.Line)
	default:
		indent, end = strings.Repeat(" ", indentOf(file.lines[list.Content[0].Line-1])), file.endOf(key)
		for _, entry := range list.Content {
			var quirk struct{ Field string }
			_ = entry.Decode(&quirk) // loading the root has checked it
			line, again := learnt[quirk.Field]
			if !strings.HasSuffix(strings.TrimSpace(file.lines[entry.Line-1]), learntMark) || !again && !tried(quirk.Field) {
				continue
			}
			file.remove(entry.Line - 1)
			if again {
				file.insert(entry.Line-1, indent+line)
				delete(learnt, quirk.Field)
			}
		}
	}
	for _, path := range slices.SortedFunc(maps.Keys(learnt), cmp.Compare) {
		file.insert(end, indent+learnt[path])
	}
	return nil
}
