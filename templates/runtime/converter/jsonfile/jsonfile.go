// Package jsonfile reads JSON as shells and editors save it, and says what is wrong when it cannot.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a file's content as UTF-8 with no byte order mark. It accepts UTF-16 that starts with
// a mark, which is what a redirect in Windows PowerShell writes.
func Text(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) { // a zip archive
		return nil, errors.New("this is a binary plan file")
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if zero := bytes.IndexByte(text, 0); zero >= 0 {
		const advice = "if this is UTF-16 with no byte order mark, save it with one or as UTF-8"
		return nil, fmt.Errorf("%s: JSON cannot hold a zero byte; %s", position(text, zero), advice)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: the text is cut short, or is neither UTF-8 nor UTF-16", position(text, len(text)))
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the input is empty")
	}
	return text, nil
}

// Decode reads the first JSON value of data. Numbers keep all their digits.
func Decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return Explain(data, decoder.Decode(into))
}

// Values returns the items of a file that is one JSON array, or else each of its JSON values.
func Values(data []byte) (values []json.RawMessage, err error) {
	if data, err = Text(data); err != nil {
		return nil, err
	}
	if bytes.TrimSpace(data)[0] == '[' {
		err := json.Unmarshal(data, &values)
		return values, Explain(data, err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			// A decoder counts an error's offset from no fixed place.
			rest := int(decoder.InputOffset())
			if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data[rest:], &value)); ok {
				syntax.Offset += int64(rest)
				err = syntax
			}
			return nil, Explain(data, err)
		}
		values = append(values, value)
	}
}

// Explain rewrites an error from decoding data in the file's terms, and not Go's.
func Explain(data []byte, err error) error {
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	if errors.Is(err, io.ErrUnexpectedEOF) || isSyntax && syntax.Error() == "unexpected end of JSON input" {
		return fmt.Errorf("%s: the JSON is cut short", position(data, len(data)))
	}
	if isSyntax {
		return fmt.Errorf("%s: not valid JSON: %w", position(data, int(syntax.Offset)-1), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field == "" {
		return fmt.Errorf("expected a JSON object, found a JSON %s", mismatch.Value)
	} else if ok {
		return fmt.Errorf("%s cannot be a JSON %s", mismatch.Field, mismatch.Value)
	}
	return err
}

func position(data []byte, offset int) string {
	before := data[:min(max(offset, 0), len(data))]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, column)
}
