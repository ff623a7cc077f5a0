package discovery

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"

	"github.com/tfloom/tfloom/api"
)

// maxSize is the size of the largest document that is read.
const maxSize = 64 << 20

// Load reads the document that a version's discovery key names: a file under the root, or
// go:MODULE@VERSION/PATH in a Go module, which is downloaded if the module cache lacks it.
func Load(ctx context.Context, root, ref string) (*API, error) {
	dir, file := root, ref
	if rest, inModule := strings.CutPrefix(ref, "go:"); inModule {
		path, rest, _ := strings.Cut(rest, "@")
		var version string
		version, file, _ = strings.Cut(rest, "/")
		err := module.Check(path, version)
		if err != nil || file == "" {
			return nil, fmt.Errorf("%s is not of the form go:MODULE@VERSION/PATH, with a version such as v1.2.3", ref)
		}
		if dir, err = download(ctx, path+"@"+version); err != nil {
			return nil, err
		}
	}
	if !filepath.IsLocal(file) {
		return nil, fmt.Errorf("%s must stay inside %s", ref, dir)
	}
	return LoadFile(filepath.Join(dir, file))
}

// LoadFile reads a Google discovery document, or Swagger 2 or OpenAPI 3 in JSON or YAML.
func LoadFile(path string) (*API, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxSize>>20)
	}
	data = api.Text(data)
	description, err := parseGoogle(data)
	if errors.Is(err, errNotGoogle) {
		description, err = parseOpenAPI(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return description, nil
}

func download(ctx context.Context, query string) (string, error) {
	// Outside any module, so that no go.sum of the user's is touched.
	dir, err := os.MkdirTemp("", "tfloom-discovery")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", query)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "GOWORK=off"), &stderr
	out, err := cmd.Output()
	var result struct{ Dir, Error string }
	if json.Unmarshal(out, &result) == nil && result.Error != "" {
		return "", fmt.Errorf("downloading %s: %s", query, result.Error)
	} else if err != nil {
		return "", fmt.Errorf("downloading %s: %w\n%s", query, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return result.Dir, nil
}
