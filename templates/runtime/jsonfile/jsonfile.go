// Package jsonfile reads JSON as shells and editors save it, and says what is wrong when it cannot.
package jsonfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// ErrArchive is the error for a zip archive, which is how Terraform saves a plan.
var ErrArchive = errors.New("this is a binary plan file")

// Text returns a file's content as UTF-8 with no byte order mark. It accepts UTF-16 too, which is
// what a redirect in Windows PowerShell writes.
func Text(data []byte) ([]byte, error) {
	var err error
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return nil, ErrArchive
	case len(data) < 2:
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		data, err = fromUTF16(data, binary.LittleEndian)
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		data, err = fromUTF16(data, binary.BigEndian)
	}
	switch data = bytes.TrimPrefix(data, []byte("\ufeff")); {
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("the input is empty")
	case !utf8.Valid(data):
		return nil, notUTF8(data)
	}
	return data, nil
}

func fromUTF16(data []byte, order binary.ByteOrder) ([]byte, error) {
	if len(data)%2 != 0 {
		return nil, errors.New("the UTF-16 text is cut short")
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units))), nil
}

func notUTF8(data []byte) error {
	at := 0
	for {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size <= 1 {
			break
		}
		at += size
	}
	if !utf8.FullRune(data[at:]) {
		return Explain(data, io.ErrUnexpectedEOF)
	}
	return fmt.Errorf("%s: the text is neither UTF-8 nor UTF-16", position(data, at))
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
