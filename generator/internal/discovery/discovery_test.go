package discovery_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/internal/discovery"
)

func TestLoadFromAModule(t *testing.T) {
	api, err := discovery.Load(t.Context(), ".", "go:google.golang.org/api@v0.317.0/container/v1/container-api.json")
	if err != nil {
		t.Fatal(err)
	}
	const pool = "v1/projects/p/locations/l/clusters/c/nodePools/n"
	for request, want := range map[string]string{
		"GET " + pool:                "get",
		"POST " + pool + ":setSize":  "setSize",
		"GET " + pool + ":setSize":   "",
		"POST " + pool + ":setSizes": "",
		"GET " + pool + "/more":      "",
		"PATCH " + pool:              "",
	} {
		verb, path, _ := strings.Cut(request, " ")
		got := ""
		if m := api.Find(verb, path); m != nil {
			got = strings.TrimPrefix(m.ID, "container.projects.locations.clusters.nodePools.")
		}
		if got != want {
			t.Errorf("%s is served by %q, want %q", request, got, want)
		}
	}
	response := api.Find("GET", pool).Response
	got := []any{response.At("config.taints.effect").Enum[1], response.At("config.labels.any").Type, response.At("selfLink").ReadOnly, response.At("config.nothing") == nil}
	if diff := cmp.Diff([]any{"NO_SCHEDULE", "string", true, true}, got); diff != "" {
		t.Error(diff)
	}
}

func TestKindIsToldByTheTopLevel(t *testing.T) {
	for want, document := range map[string]string{
		"Google":  `{"discoveryVersion": "v1", "title": "Google", "rootUrl": "https://a.test/", "schemas": {"A": {"properties": {"openapi": {}}}}}`,
		"OpenAPI": `{"openapi": "3.0.3", "info": {"title": "OpenAPI"}, "paths": {}, "components": {"schemas": {"A": {"properties": {"discoveryVersion": {}}}}}}`,
		"YAML":    "openapi: 3.0.3\ninfo: {title: YAML}\npaths: {}\nx-example: {\"discoveryVersion\": v1}",
	} {
		path := filepath.Join(t.TempDir(), "api")
		if err := os.WriteFile(path, []byte("\ufeff"+document), 0o666); err != nil {
			t.Fatal(err)
		}
		if api, err := discovery.LoadFile(path); err != nil || api.Title != want {
			t.Errorf("%s: got %+v, %v", want, api, err)
		}
	}
}

func TestBadReferences(t *testing.T) {
	for ref, want := range map[string]string{
		"go:example.com/x":       "go:MODULE@VERSION/PATH",
		"go:-flag@v1.0.0/a.json": "go:MODULE@VERSION/PATH",
		"../secret.json":         "must stay inside",
		"load.go":                "neither a discovery document nor",
		"missing.json":           "missing.json",
	} {
		if _, err := discovery.Load(t.Context(), ".", ref); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", ref, err, want)
		}
	}
}

func TestUnquotedTextIsReadAsWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "api")
	const document = `openapi: 3.0
info: {title: "é", description: 2024-01-02, version: 1.10}
servers:
  - url: https://a.test:{port}/
    variables: {port: {default: 443, enum: [443, 8443]}}
paths:
  /things:
    get:
      summary: 404
      parameters: [{name: 1, in: query, required: true}]
      responses:
        200:
          description: true
          content: {application/json: {schema: {$ref: '#/components/schemas/Thing'}}}
components:
  schemas:
    Thing:
      required: [404]
      properties:
        404: {type: string, enum: [auto, 1.0, true]}
        version: {type: integer, enum: [1, 2], default: 1}
`
	for _, newline := range []string{"\n", "\r\n"} {
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(document, "\n", newline)), 0o666); err != nil {
			t.Fatal(err)
		}
		api, err := discovery.LoadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		method := api.Methods[0]
		code := method.Response.Properties["404"]
		got := []any{api.Version, api.Description, api.BaseURL, method.Query["1"].Required, code.Enum, code.Required, method.Response.At("version").Enum}
		want := []any{"1.10", "2024-01-02", "https://a.test:443/", true, []string{"auto", "1.0", "true"}, true, []string(nil)}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}
