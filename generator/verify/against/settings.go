package against

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/fake/eks"
	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// FindBinary returns the provider at a path, which may be a folder that holds only one.
func FindBinary(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if info.IsDir() {
		found, _ := fs.Glob(os.DirFS(path), "terraform-provider-*") // the pattern is valid
		if len(found) != 1 {
			return "", fmt.Errorf("%s must hold one terraform-provider-* file, but holds %d", path, len(found))
		}
		path = filepath.Join(path, found[0])
	}
	return filepath.Abs(path)
}

// Settings is a user's file for the other provider: its provider block, and its environment.
type Settings struct {
	Env      *hcl.Attribute `hcl:"env,optional"`
	Provider *struct {
		Name string   `hcl:"name,label"`
		Body hcl.Body `hcl:",remain"`
	} `hcl:"provider,block"`
}

// ReadSettings reads such a file.
func ReadSettings(path string) (*Settings, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	settings := &Settings{}
	file, diags := hclsyntax.ParseConfig(data, path, hcl.InitialPos)
	if !diags.HasErrors() {
		diags = gohcl.DecodeBody(file.Body, nil, settings)
	}
	if diags.HasErrors() {
		return nil, diags
	}
	return settings, nil
}

// usualSettings are given to a provider that has them, unless its user's file sets them. They keep
// HashiCorp's providers from sleeping, and from asking for services that the fake does not have.
var usualSettings = map[string]map[string]cty.Value{
	"google": {"poll_interval": cty.StringVal("10ms")},
	"aws":    {"skip_credentials_validation": cty.True, "skip_requesting_account_id": cty.True},
}

// settings evaluates a provider's block.
func (w *worker) settings(schema *plugin.Schema, own *Settings) (cty.Value, error) {
	body := hcl.EmptyBody()
	if own != nil && own.Provider != nil {
		body = own.Provider.Body
	}
	written, err := schema.Decode(body, w.settingsScope())
	if err != nil || len(schema.Block) == 0 {
		return written, err
	}
	values := written.AsValueMap()
	for name, usual := range usualSettings[w.Downstream.Auth] {
		if v, has := values[name]; has && v.IsNull() && v.Type() == usual.Type() {
			values[name] = usual
		}
	}
	return cty.ObjectVal(values), nil
}

// settingsScope has what a user's file can refer to.
func (w *worker) settingsScope() *hcl.EvalContext {
	endpoints := map[string]cty.Value{}
	for _, p := range w.Model.Products {
		endpoints[p.Def.Folder] = cty.StringVal(w.plainEndpoint(p.Version.BaseURL))
	}
	return &hcl.EvalContext{Functions: functions, Variables: map[string]cty.Value{
		"endpoint": cty.ObjectVal(endpoints),
		"token":    cty.StringVal(cloud.Token),
	}}
}

// plainEndpoint is an endpoint for a provider that fills no placeholders in one.
func (w *worker) plainEndpoint(baseURL string) string {
	region := cloud.Region
	if w.Downstream.Auth == "aws" {
		region = eks.Region
	}
	return mapping.Rewrite(w.front.endpoint(baseURL), func(p mapping.Piece) string {
		if p.Name == "region" || p.Name == "location" {
			return region
		}
		return p.String()
	})
}

// environment is all that a provider sees of one. A later entry overrules an earlier one.
func (w *worker) environment(own *Settings) ([]string, error) {
	address := "http://" + w.front.host
	env := w.Blueprint.Env(address)
	prefix := strings.ToUpper(w.Downstream.Provider)
	if w.Downstream.Auth == "google" {
		prefix = "GOOGLE"
		// HashiCorp's provider caches node pools, and would answer one case from another's server.
		// These two variables turn the cache off, and its released binary reads them for nothing else.
		env = append(env, "VCR_PATH=unused", "VCR_MODE=unused")
	}
	for _, p := range w.Model.Products {
		name := strings.ToUpper(p.Table.Name)
		env = append(env, prefix+"_"+name+"_CUSTOM_ENDPOINT="+w.front.endpoint(p.Version.BaseURL))
		if w.Downstream.Auth == "aws" {
			env = append(env, "AWS_ENDPOINT_URL_"+name+"="+w.plainEndpoint(p.Version.BaseURL))
		}
	}
	if own != nil && own.Env != nil {
		var variables map[string]string
		if diags := gohcl.DecodeExpression(own.Env.Expr, w.settingsScope(), &variables); diags.HasErrors() {
			return nil, diags
		}
		for name, value := range variables {
			env = append(env, name+"="+value)
		}
	}
	// Whatever else a provider asks for comes to the front. Clients of a metadata server use no proxy.
	return append(env,
		"HTTPS_PROXY="+address, "HTTP_PROXY="+address, "https_proxy="+address, "http_proxy="+address, "NO_PROXY=", "no_proxy=",
		"SSL_CERT_FILE="+w.authority.file, "GCE_METADATA_HOST="+w.front.host, "AWS_EC2_METADATA_DISABLED=true",
	), nil
}
