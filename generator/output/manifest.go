package output

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/tfloom/tfloom/api"
)

// ManifestName is the file in which a downstream records what was generated.
const ManifestName = ".tfloom-manifest.json"

const manifestFormat = 1

type manifest struct {
	Format int               `json:"format"`
	Files  map[string]record `json:"files"`
}

type record struct {
	SHA256 string `json:"sha256"`
	Owner
}

// digest disregards line endings, which a checkout may have changed.
func digest(data []byte) string {
	if bytes.Contains(data, []byte("\r\n")) {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// readManifest returns an empty manifest if there is no such file.
func readManifest(path string) (*manifest, error) {
	m := &manifest{Format: manifestFormat}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(api.Text(data), m); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); restore it, or delete it and use --force", path, err)
	}
	if m.Format != manifestFormat {
		return nil, fmt.Errorf("%s has format %d, and this tfloom reads format %d; use a newer tfloom", path, m.Format, manifestFormat)
	}
	for name := range m.Files {
		if !local(name) {
			return nil, fmt.Errorf("%s lists %q, which is outside its folder", path, name)
		}
	}
	return m, nil
}

// encode writes one file a line, so that changes to different resources merge.
func (m *manifest) encode() []byte {
	out := fmt.Appendf(nil, "{\n  \"format\": %d,\n  \"files\": {", m.Format)
	for i, name := range slices.Sorted(maps.Keys(m.Files)) {
		if i > 0 {
			out = append(out, ',')
		}
		key, _ := json.Marshal(name) // strings always encode
		value, _ := json.Marshal(m.Files[name])
		out = fmt.Appendf(out, "\n    %s: %s", key, value)
	}
	return append(out, "\n  }\n}\n"...)
}

// Manifest returns the manifest of a downstream that holds just these files.
func Manifest(files []File) File {
	m := &manifest{Format: manifestFormat, Files: make(map[string]record, len(files))}
	for _, f := range files {
		m.Files[f.Path] = record{digest(f.Data), f.Owner}
	}
	return File{Path: ManifestName, Data: m.encode()}
}
