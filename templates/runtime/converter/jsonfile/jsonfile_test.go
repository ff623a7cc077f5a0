package jsonfile_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/tfloom/tfloom/templates/runtime/converter/jsonfile"
)

func wide(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEncodingsGiveTheSameText(t *testing.T) {
	const text = "{\"a\": \"café 🙂\"}\r\n"
	for name, saved := range map[string]string{
		"UTF-8":             text,
		"UTF-8 with a mark": "\ufeff" + text,
		"UTF-16LE":          wide("\ufeff"+text, binary.LittleEndian),
		"UTF-16BE":          wide("\ufeff"+text, binary.BigEndian),
	} {
		if got, err := jsonfile.Text([]byte(saved)); err != nil || string(got) != text {
			t.Errorf("%s gives %q, %v", name, got, err)
		}
	}
}

func TestUTF16WithNoMarkIsRefused(t *testing.T) {
	for _, text := range []string{`{"a": 1}`, `[{"a": "café"}]`} {
		for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
			_, err := jsonfile.Text([]byte(wide(text, order)))
			if !strings.Contains(fmt.Sprint(err), "UTF-16 with no byte order mark") {
				t.Errorf("%s in %s gives %v", text, order, err)
			}
		}
	}
}

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for saved, want := range map[string]string{
		"":                    "empty",
		"\ufeff \r\n":         "empty",
		"PK\x03\x04\x14":      "binary plan",
		"{\n\"é\": \"\xe9\"}": "line 2, column 7: the text is cut short, or is neither UTF-8 nor UTF-16",
		"{\"a\": \"\xc3":      "cut short",
		"\xff\xfe{\x00\"":     "line 1, column 2: not valid JSON",
		"\ufeff" + strings.Repeat("\n", 9000) + "\xe9 ": "line 9001, column 1: the text is cut short, or is neither UTF-8 nor UTF-16",
		"{\n\"a\": [1,":   "line 2, column 9: the JSON is cut short",
		"{\n\"a\": nope}": "line 2, column 7: not valid JSON",
		`{"a": "text"}`:   "a cannot be a JSON string",
		`7`:               "expected a JSON object, found a JSON number",
	} {
		var into struct {
			A []int `json:"a"`
		}
		data, err := jsonfile.Text([]byte(saved))
		if err == nil {
			err = jsonfile.Explain(data, json.Unmarshal(data, &into))
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v, want %q", saved, err, want)
		}
	}
}
