//go:build conformance

package corpus

import (
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/dialect"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
)

// pubsub stores what it is sent, and answers as Pub/Sub does where the hooks have to allow for it.
type pubsub struct{ ready bool }

func (p *pubsub) Serve(store fake.Store, req *fake.Request) *fake.Response {
	path, _, _ := strings.Cut(strings.TrimPrefix(req.Path, "v1/"), ":")
	object := store[path]
	switch id := req.Query.Get("schemaId"); {
	case req.Method == http.MethodPut && !p.ready:
		p.ready = true
		return fake.Error(http.StatusBadRequest, "failedPrecondition", "The project is being set up. Please retry this operation.")
	case req.Method == http.MethodPut || id != "":
		path, object = strings.TrimSuffix(path+"/"+id, "/"), req.Body
	case object == nil:
		return fake.Error(http.StatusNotFound, "notFound", "Resource not found")
	case req.Method == http.MethodDelete:
		delete(store, path)
		return fake.OK(fake.Object{})
	case req.Method != http.MethodGet:
		changes, _ := req.Body[strings.TrimSuffix(strings.Split(path, "/")[2], "s")].(fake.Object)
		maps.Copy(object, changes)
	}
	if push, ok := object["pushConfig"].(fake.Object); ok {
		delete(push, "attributes")
		push["noWrapper"] = fake.Object{}
		object["expirationPolicy"] = fake.Object{"ttl": "90000.500s"}
	}
	object["name"], store[path] = path, object
	return fake.OK(object)
}

const pubsubConfig = `
provider "google-beta" { add_terraform_attribution_label = false }
resource "google_pubsub_schema" "s" {
  provider   = google-beta
  name       = "s"
  type       = "AVRO"
  definition = "one"
}
resource "google_pubsub_topic" "t" {
  provider = google-beta
  name     = "t"
  labels   = { step = "one" }
  schema_settings { schema = "projects/demo/schemas/${google_pubsub_schema.s.name}" }
}
resource "google_pubsub_subscription" "push" {
  provider = google-beta
  name     = "push"
  topic    = google_pubsub_topic.t.name
  expiration_policy { ttl = "90000.5s" }
  push_config {
    push_endpoint = "https://example.com/"
    attributes    = { x-goog-version = "v1" }
    no_wrapper { write_metadata = false }
  }
}
resource "google_pubsub_subscription" "table" {
  provider   = google-beta
  name       = "table"
  topic      = google_pubsub_topic.t.id
  labels     = { step = "one" }
  depends_on = [google_pubsub_subscription.push]
  bigquery_config { table = "p.d.t" }
}
`

func TestPubSubWithItsHooks(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	rig.Must(t, os.CopyFS(filepath.Join(root, "products/pubsub"), os.DirFS(rig.Shared(t, "corpus/products/pubsub"))))
	rig.Must(t, os.CopyFS(filepath.Join(root, "overrides/pubsub"), os.DirFS(filepath.Join(rig.Repo(), "overrides/pubsub"))))
	server, tf := rig.Google(t, root, "google-beta", "pubsub", "v1")
	server.Mount("pubsub", &pubsub{})

	tf.Config(pubsubConfig).Apply()
	// The nulls are absent blocks with send_empty_value.
	const table = `"bigqueryConfig":{"table":"p.d.t"},"deadLetterPolicy":null,"expirationPolicy":null,`
	const topic = `PUT topics/t {"labels":{"step":"one"},"schemaSettings":{"encoding":"ENCODING_UNSPECIFIED","schema":"projects/demo/schemas/s"}}`
	dialect.WantLines(t, server.Writes(),
		`POST schemas?schemaId=s {"definition":"one","name":"s","type":"AVRO"}`, topic, topic,
		`PUT subscriptions/push {"deadLetterPolicy":null,"expirationPolicy":{"ttl":"90000.5s"},"messageRetentionDuration":"604800s","pushConfig":{"attributes":{"x-goog-version":"v1"},`+
			`"noWrapper":{"writeMetadata":false},"pushEndpoint":"https://example.com/"},"retryPolicy":null,"topic":"projects/demo/topics/t"}`,
		`PUT subscriptions/table {`+table+`"labels":{"step":"one"},"messageRetentionDuration":"604800s","retryPolicy":null,"topic":"projects/demo/topics/t"}`)
	tf.WantEmpty()

	tf.Config(strings.ReplaceAll(pubsubConfig, `"one"`, `"two"`)).Apply()
	dialect.WantLines(t, server.Writes(),
		`POST schemas/s:commit {"name":"projects/demo/schemas/s","schema":{"definition":"two","name":"projects/demo/schemas/s","type":"AVRO"}}`,
		`PATCH topics/t?updateMask=labels {"topic":{"labels":{"step":"two"},"schemaSettings":{"encoding":"ENCODING_UNSPECIFIED","schema":"projects/demo/schemas/s"}}}`,
		`PATCH subscriptions/table?updateMask=labels,bigqueryConfig {"subscription":{`+table+`"labels":{"step":"two"},"messageRetentionDuration":"604800s","retryPolicy":null}}`)
	tf.WantEmpty()

	tf.Apply("-destroy")
	dialect.WantLines(t, server.Writes(), "DELETE subscriptions/table", "DELETE subscriptions/push", "DELETE topics/t", "DELETE schemas/s")
}
