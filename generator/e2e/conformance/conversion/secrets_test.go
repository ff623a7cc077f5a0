//go:build conformance

package conversion

import (
	"strings"
	"testing"
)

// secretsConfig takes a secret, in which the word hush is, to the IAM resources and to the settings
// that HashiCorp's provider copies.
const secretsConfig = `
variable "secret" {
  default   = "hush-1234"
  sensitive = true
}

variable "region" { default = "us-east1" }

provider "google" {
  project        = "p-${var.secret}"
  zone           = "${var.region}-b"
  default_labels = { team = "web", owner = var.secret }
}

resource "google_pubsub_topic" "t" {
  name = "t"
}

resource "google_pubsub_topic_iam_member" "m" {
  topic  = google_pubsub_topic.t.name
  role   = "roles/viewer"
  member = "user:${var.secret}@example.com"
}

resource "google_service_account" "a" {
  account_id = var.secret
}

resource "google_pubsub_topic_iam_binding" "b" {
  topic   = google_pubsub_topic.t.name
  project = google_pubsub_topic.t.project
  role    = "roles/editor"
  members = [google_service_account.a.member, "group:open@example.com"]
}

data "google_iam_policy" "p" {
  binding {
    role    = "roles/viewer"
    members = ["user:hush${md5(var.secret)}@example.com"]
  }
}

resource "google_pubsub_topic_iam_policy" "p" {
  topic       = "other"
  policy_data = data.google_iam_policy.p.policy_data
}

resource "google_container_node_pool" "pool" {
  name    = "pool"
  cluster = "c"
}
`

func withholdsSecrets(t *testing.T, sides []*side) {
	plan := theirs(t).Config(secretsConfig).PlanJSON()
	var output strings.Builder
	for _, s := range sides {
		assets, warnings := s.Run(plan, "tfplan2cai", "convert", "-")
		output.WriteString(string(assets) + warnings)
	}
	text := output.String()
	for _, unwanted := range []string{"hush", "us-east1"} {
		if strings.Contains(text, unwanted) {
			t.Errorf("%q is in:\n%s", unwanted, text)
		}
	}
	for _, wanted := range []string{
		`"team":"web"`, "group:open@example.com", "provider's project, which is sensitive", "provider's zone, which is computed from var.region",
		"sensitive: default_labels", "sensitive: member\n", "sensitive: policy_data",
		`"google_pubsub_topic.t","google_pubsub_topic_iam_binding.b"`, // they are still one asset
	} {
		if !strings.Contains(text, wanted) {
			t.Errorf("%q is not in:\n%s", wanted, text)
		}
	}
	t.Log(text)
}
