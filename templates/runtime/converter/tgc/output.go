package tgc

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// levels are the values of --verbosity, from the one that prints most.
var levels = []string{"debug", "info", "warning", "error", "critical", "none"}

// result is a conversion's whole output. It stays in parts, since joining them would double its size.
type result struct {
	parts  [][]byte
	isJSON bool
}

func (r result) writeTo(w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 1<<16)
	for _, part := range r.parts {
		_, _ = buffered.Write(part) // Flush reports a failure
	}
	return buffered.Flush()
}

func (a *App) read(path string) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(a.Stdin)
	}
	return os.ReadFile(path)
}

// vacant refuses an output path that is taken.
func vacant(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists; remove it or choose another --output-path", path)
	}
	return nil
}

func (a *App) write(path string, out result) error {
	switch {
	case path != "":
		return writeWhole(path, out)
	case !a.structured():
		return out.writeTo(a.Stdout)
	}
	text := slices.Concat(out.parts...)
	var body any = json.RawMessage(text)
	if !out.isJSON {
		body = string(text)
	}
	return record(a.Stdout, map[string]any{"body": "converted resources", "resource_body": body})
}

// writeWhole gives a new file its name only once it is complete.
func writeWhole(path string, out result) error {
	draft := filepath.Join(filepath.Dir(path), ".tgc-"+rand.Text())
	defer func() { _ = os.Remove(draft) }()
	file, err := os.Create(draft)
	if err == nil {
		err = errors.Join(out.writeTo(file), file.Close())
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	if err := errors.Join(err, vacant(path)); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// structured reports whether a program reads the output, and wants JSON records.
func (a *App) structured() bool { return a.Getenv("USE_STRUCTURED_LOGGING") == "true" }

func record(w io.Writer, fields map[string]any) error {
	fields["version"], fields["timestamp"] = "v1.0.0", time.Now().Format(time.RFC3339Nano)
	return json.NewEncoder(w).Encode(fields)
}

func (a *App) warn(message string) { a.log("warning", message) }

// log prints a message. There is nowhere to report a failure to do so.
func (a *App) log(level, message string) {
	switch {
	case slices.Index(levels, level) < slices.Index(levels, a.verbosity):
	case a.structured():
		_ = record(a.Stderr, map[string]any{"level": strings.TrimSuffix(level, "ing"), "error_details": map[string]string{"error": message, "context": ""}})
	default:
		_, _ = fmt.Fprintf(a.Stderr, "%s: %s\n", level, message)
	}
}
