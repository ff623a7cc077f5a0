//go:build conformance

package switching_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/eks"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	fakeeks "github.com/tfloom/tfloom/generator/fake/eks"
	"github.com/tfloom/tfloom/templates/runtime/aws"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

func TestEverySettingOfTheirsIsKnown(t *testing.T) {
	for _, provider := range []string{"google", "aws"} {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			ours := schemaOf(t, provider, rig.Provider(t, rig.Repo(), "terraform-provider-"+provider))
			theirs := schemaOf(t, provider, hashiCorps(t, provider))
			wantAll(t, "", ours.ConfigSchema.Block, theirs.ConfigSchema.Block)
		})
	}
}

func schemaOf(t *testing.T, provider, dir string) *tfjson.ProviderSchema {
	tf := rig.NewTerraform(t, map[string]string{provider: dir}).Config(fmt.Sprintf("provider %q {}", provider))
	cmd, err := tf.Command(t.Context(), "providers", "schema", "-json")
	rig.Must(t, err)
	out, err := cmd.Output()
	rig.Must(t, err)
	var all tfjson.ProviderSchemas
	rig.Must(t, json.Unmarshal(out, &all))
	for _, schema := range all.Schemas {
		return schema
	}
	t.Fatal("Terraform printed no schema")
	return nil
}

func wantAll(t *testing.T, prefix string, ours, theirs *tfjson.SchemaBlock) {
	for name, attribute := range theirs.Attributes {
		if own := ours.Attributes[name]; own == nil || !own.AttributeType.Equals(attribute.AttributeType) {
			t.Errorf("%s%s is missing, or has another type", prefix, name)
		}
	}
	for name, nested := range theirs.NestedBlocks {
		if own := ours.NestedBlocks[name]; own == nil {
			t.Errorf("the block %s%s is missing", prefix, name)
		} else {
			wantAll(t, prefix+name+".", own.Block, nested.Block)
		}
	}
}

// eachProvider runs a test under our provider and under HashiCorp's, which shows that it wants what they do.
func eachProvider(t *testing.T, provider string, test func(*testing.T, *world)) {
	for _, whose := range []string{"ours", "theirs"} {
		t.Run(whose, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, rig.Repo(), provider)
			if whose == "theirs" {
				w.Providers[provider] = hashiCorps(t, provider)
			}
			test(t, w)
		})
	}
}

func wantAgent(t *testing.T, requests []*fake.Request, words ...string) {
	if len(requests) == 0 {
		t.Fatal("nothing was written")
	}
	for _, word := range words {
		if agent := requests[0].Header.Get("User-Agent"); !strings.Contains(agent, word) {
			t.Errorf("the User-Agent %q lacks %q", agent, word)
		}
	}
}

func TestGoogleSettings(t *testing.T) {
	eachProvider(t, "google", func(t *testing.T, w *world) {
		w.Env = append(w.Env, "TF_APPEND_USER_AGENT=pipeline/2")
		w.Config(`terraform {
			provider_meta "google" { module_name = "blueprints/vm/v1" }
		}
		provider "google" {
			poll_interval           = "10ms"
			prefer_global_endpoints = true
			universe_domain         = "googleapis.com"
			storage_custom_endpoint = "http://127.0.0.1:1/storage/v1/"
			batching {
				enable_batching = false
				send_after      = "1s"
			}
		}
		` + rig.Read(t, rig.Repo(), "products/compute/examples/instance_basic.tf")).Apply()
		wantAgent(t, w.cloud.Writes(), "blueprints/vm/v1", "pipeline/2")
	})
}

func TestAWSSettings(t *testing.T) {
	eachProvider(t, "aws", func(t *testing.T, w *world) {
		w.Env = append(w.Env, "TF_AWS_DEFAULT_TAGS_stage=test", "TF_AWS_IGNORE_TAGS_KEYS=audited, billed")
		config := func(stamp, team string) *rig.Terraform {
			return w.Config(fmt.Sprintf(`terraform {
				provider_meta "aws" { user_agent = ["modules/eks"] }
			}
			provider "aws" {
				skip_credentials_validation = true
				skip_requesting_account_id  = true
				skip_metadata_api_check     = "true"
				max_retries                 = 3
				s3_use_path_style           = true
				use_fips_endpoint           = false
				user_agent                  = ["platform/1"]
				endpoints { s3 = "http://127.0.0.1:1" }
				default_tags { tags = { stamp = %q } }
				ignore_tags {
					keys         = ["stamp"]
					key_prefixes = ["kubernetes.io/"]
				}
			}
			resource "aws_eks_cluster" "c" {
				name     = "c"
				role_arn = "arn:aws:iam::111122223333:role/cluster"
				tags     = { team = %q }
				vpc_config { subnet_ids = ["subnet-0a1", "subnet-0b2"] }
			}`, stamp, team))
		}
		key := fakeeks.ClusterKey(fakeeks.Region, "c")
		config("monday", "web").Apply()
		wantAgent(t, w.cloud.Writes(), "modules/eks", "platform/1")

		others := fake.Object{"kubernetes.io/role": "a", "billed": "b", "aws:stack": "c"}
		w.cloud.Edit(func(store fake.Store) { fake.Merge(fake.Child(store[key], "tags"), others) })
		config("tuesday", "web").WantEmpty()
		config("tuesday", "ops").Apply()
		want := fake.Object{"stamp": "monday", "stage": "test", "team": "ops"}
		fake.Merge(want, others)
		rig.Equal(t, "tags", want, fake.Child(w.cloud.Get(key), "tags"))
	})
}

func TestUnsafeSettingsAreRefused(t *testing.T) {
	const external = "external_credentials {\n audience = \"a\"\n service_account_email = \"e\"\n identity_token = \"t\"\n}"
	for provider, c := range map[string]struct {
		example  string
		settings []string
	}{
		"google": {"compute/examples/instance_basic.tf", []string{`universe_domain = "example.test"`, `prefer_regional_endpoints = true`, external}},
		"aws":    {"eks/examples/eks_cluster_basic.tf", []string{`tag_policy_compliance = "error"`}},
	} {
		w := newWorld(t, rig.Repo(), provider)
		for _, setting := range c.settings {
			w.Config(fmt.Sprintf("provider %q {\n%s\n}\n", provider, setting) + rig.Read(t, rig.Repo(), "products", c.example))
			w.Fails(strings.Fields(setting)[0]+" is not supported: ", "apply", "-auto-approve")
		}
		rig.Equal(t, "requests", 0, len(w.cloud.Requests()))
	}
}

// The AWS SDK's own rules for EKS are the judge, in a region of each partition. Nothing is sent.
func TestHostsAreThoseOfTheAWSSDK(t *testing.T) {
	for _, variable := range []string{"AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_EKS", "AWS_PROFILE", "AWS_USE_FIPS_ENDPOINT", "AWS_USE_DUALSTACK_ENDPOINT"} {
		t.Setenv(variable, "")
	}
	t.Setenv("AWS_CONFIG_FILE", t.TempDir()+"/none")
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	products := []*lifecycle.Product{{Name: "eks", BaseURL: "https://eks.{{region}}.amazonaws.com/"}}
	for _, region := range []string{
		"us-east-1", "ap-southeast-7", "cn-north-1", "us-gov-west-1", "eusc-de-east-1",
		"us-iso-east-1", "us-isob-east-1", "eu-isoe-west-1", "us-isof-south-1",
	} {
		for variant := range 4 {
			fips, dualStack := variant&1 != 0, variant&2 != 0
			want, err := eks.NewDefaultEndpointResolverV2().ResolveEndpoint(t.Context(), eks.EndpointParameters{
				Region: &region, UseFIPS: &fips, UseDualStack: &dualStack,
			})
			rig.Must(t, err)
			written := map[string]any{"region": region, "use_fips_endpoint": fips, "use_dualstack_endpoint": dualStack}
			provider, err := aws.Vendor{}.Configure(t.Context(), schema.TestResourceDataRaw(t, aws.Vendor{}.Schema(products), written), products)
			rig.Must(t, err)
			rig.Equal(t, fmt.Sprint(written), want.URI.String()+"/", strings.ReplaceAll(provider.Endpoints["eks"], "{{region}}", region))
		}
	}
}
