package sample

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/tfloom/tfloom/api"
)

const maxSize = 1 << 20

var errTooLarge = errors.New("a sample may have at most 1 MiB")

// read returns the first file that a step has, and its HCL. Later layers come before earlier ones,
// and all of them before the root.
func read(project *api.Project, folder string, step *api.Step, label string, diags *api.Diagnostics) (file, hcl string) {
	key, inLayer, inRoot := "config_path", []string{step.ConfigPath}, []string{step.ConfigPath}
	if step.ConfigPath == "" {
		plain := folder + "/examples/" + step.Name + ".tf"
		inRoot = []string{
			"products/" + plain,
			"templates/terraform/samples/services/" + folder + "/" + step.Name + ".tf.tmpl",
			"templates/terraform/examples/" + step.Name + ".tf.tmpl",
		}
		key, inLayer = "name", append([]string{plain}, inRoot...)
	}
	if written := cmp.Or(step.ConfigPath, step.Name); !filepath.IsLocal(written) {
		diags.Errorf(step.At(key), "the sample %q leads out of the root", written)
		return "", ""
	}
	for i, dir := range slices.Backward(append([]string{project.Root}, project.Layers...)) {
		paths := inLayer
		if i == 0 {
			paths = inRoot
		}
		for _, path := range paths {
			file = filepath.Join(dir, path)
			data, err := readInside(dir, path)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if err == nil && strings.HasSuffix(path, ".tmpl") {
				data, err = expand(file, data, step, label)
			}
			if err != nil {
				diags.Errorf(step.At(key), "cannot use the sample %s: %v", file, err)
				return "", ""
			}
			return file, strings.Trim(string(data), "\n") + "\n"
		}
	}
	return "", ""
}

// readInside refuses links that leave dir: a sample's text is published.
func readInside(dir, path string) ([]byte, error) {
	info, err := os.Stat(filepath.Join(dir, path))
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file")
	} else if info.Size() > maxSize {
		return nil, errTooLarge
	}
	f, err := os.OpenInRoot(cmp.Or(dir, "."), path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // only read
	data, err := io.ReadAll(f)
	return api.Text(data), err
}

// account stands in for the details that test_env_vars asks for.
var account = map[string]string{
	"PROJECT_NAME": "my-project", "VMWAREENGINE_PROJECT": "my-project", "PROJECT_NUMBER": "123456789012",
	"CREDENTIALS": "credentials.json", "REGION": "us-central1", "ZONE": "us-central1-a",
	"ORG_ID": "123456789", "ORG_TARGET": "987654321", "ORG_DOMAIN": "example.com", "CUST_ID": "C01234567",
	"BILLING_ACCT": "012345-6789AB-CDEF01", "MASTER_BILLING_ACCT": "012345-6789AB-CDEF01",
	"SERVICE_ACCT": "terraform@my-project.iam.gserviceaccount.com", "CHRONICLE_ID": "01234567-89ab-cdef-0123-456789abcdef",
}

// regionTag matches the comments that mark excerpts for Google's site.
var regionTag = regexp.MustCompile(`(?m)^# \[(START|END) \w+\]$\n?`)

// expand runs one of Magic Modules' sample templates.
func expand(name string, source []byte, step *api.Step, label string) ([]byte, error) {
	tmpl, err := template.New(name).Option("missingkey=zero").Funcs(template.FuncMap{"index": lookup}).Parse(string(source))
	if err != nil {
		return nil, err
	}
	env := map[string]string{}
	for name, symbol := range step.TestEnvVars {
		env[name] = cmp.Or(account[strings.TrimPrefix(symbol, ":")], strings.ToLower(strings.ReplaceAll(symbol, "_", "-")))
	}
	var out limitedBuffer
	err = tmpl.Execute(&out, struct {
		Name, PrimaryResourceId           string
		Vars, ResourceIdVars, TestEnvVars map[string]string
	}{step.Name, cmp.Or(label, "example"), step.Vars, step.ResourceIDVars, env})
	return regionTag.ReplaceAll(out.data.Bytes(), nil), err
}

// lookup is index, but for a variable that the step lacks it gives a name rather than nothing.
// Magic Modules lets many of those through.
func lookup(vars map[string]string, name string) string {
	if value, ok := vars[name]; ok {
		return value
	}
	return strings.ReplaceAll(name, "_", "-")
}

type limitedBuffer struct{ data bytes.Buffer }

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.data.Len()+len(p) > maxSize {
		return 0, errTooLarge
	}
	return b.data.Write(p)
}
