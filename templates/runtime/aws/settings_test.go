package aws

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

var dummyKey = map[string]string{"AWS_ACCESS_KEY_ID": "env", "AWS_SECRET_ACCESS_KEY": "env-secret", "AWS_REGION": "us-west-2"}

func get(t *testing.T, provider *lifecycle.Provider, address string) error {
	_, err := provider.Client.Do(t.Context(), &rest.Request{Method: http.MethodGet, URL: address, Service: "eks"})
	return err
}

var signer = regexp.MustCompile(`Credential=([^/]+)/\d+/([^/]+)/`)

// services plays STS for the account 111, the metadata service and an API. It notes each signed call
// and each call to STS, with its key and region.
func services(t *testing.T) (address string, calls *[]string) {
	calls = new([]string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		action := r.FormValue("Action")
		switch {
		case r.URL.Path == "/latest/api/token":
			w.Header().Set("X-Aws-Ec2-Metadata-Token-Ttl-Seconds", "60")
			return
		case strings.HasSuffix(r.URL.Path, "/security-credentials/"):
			_, _ = io.WriteString(w, "machine")
			return
		case strings.HasSuffix(r.URL.Path, "/machine"):
			_, _ = io.WriteString(w, `{"Code": "Success", "AccessKeyId": "machine", "SecretAccessKey": "s", "Expiration": "2999-01-01T00:00:00Z"}`)
			return
		case action != "":
			_, _ = fmt.Fprintf(w, `<%[1]sResponse><%[1]sResult><Account>111</Account><Credentials><AccessKeyId>%s</AccessKeyId>
				<SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
				</Credentials></%[1]sResult></%[1]sResponse>`, action, r.FormValue("RoleArn"))
		}
		words := []string{r.URL.Path + action, r.FormValue("WebIdentityToken")}
		if match := signer.FindStringSubmatch(r.Header.Get("Authorization")); match != nil {
			words = append(words, match[1:]...)
		}
		*calls = append(*calls, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}))
	t.Cleanup(server.Close)
	return server.URL, calls
}

func TestWhoSigns(t *testing.T) {
	const profile = "[profile work]\nrole_arn = filed-role\nsource_profile = base\n" +
		"[profile base]\naws_access_key_id = base\naws_secret_access_key = s\n"
	const asked, served = "/GetCallerIdentity env us-west-2", "/api env us-west-2"
	for name, c := range map[string]struct {
		settings values
		want     []string
		refusal  string
	}{
		"an allowed account":   {values{"allowed_account_ids": []any{"111", "222"}}, []string{asked, served, served}, ""},
		"another account":      {values{"allowed_account_ids": []any{"222"}}, []string{asked, asked}, "111 is not in allowed_account_ids"},
		"a forbidden account":  {values{"forbidden_account_ids": []any{"111"}}, []string{asked, asked}, "111 is in forbidden_account_ids"},
		"no forbidden account": {values{"forbidden_account_ids": []any{"222"}}, []string{asked, served, served}, ""},
		"a profile's role": {
			values{"profile": "work", "sts_region": "eu-west-1", "use_fips_endpoint": true},
			[]string{"/AssumeRole base eu-west-1", "/api filed-role us-west-2", "/api filed-role us-west-2"}, "",
		},
		"a web identity and then a role": {
			values{
				"assume_role_with_web_identity": []any{values{"role_arn": "web", "web_identity_token": "jwt"}},
				"assume_role":                   []any{values{"role_arn": "last"}}, "allowed_account_ids": []any{"111"},
			},
			[]string{
				"/AssumeRoleWithWebIdentity jwt", "/AssumeRole web us-west-2", "/GetCallerIdentity last us-west-2",
				"/api last us-west-2", "/api last us-west-2",
			}, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			address, calls := services(t)
			c.settings["endpoints"] = []any{values{"sts": address}}
			provider, err := configure(t, c.settings, dummyKey, profile)
			if err != nil {
				t.Fatal(err)
			}
			for range 2 {
				if err := get(t, provider, address+"/api"); (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
					t.Errorf("got the error %v, want %q", err, c.refusal)
				}
			}
			if diff := cmp.Diff(c.want, *calls); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMetadataServiceAtAnotherAddress(t *testing.T) {
	address, calls := services(t)
	// The variable keeps the test on loopback whatever becomes of the setting.
	env := map[string]string{"AWS_EC2_METADATA_DISABLED": "false", "AWS_EC2_METADATA_SERVICE_ENDPOINT": "http://127.0.0.1:1"}
	provider, err := configure(t, values{"region": "us-west-2", "ec2_metadata_service_endpoint": address}, env, "")
	if err == nil {
		err = get(t, provider, address+"/api")
	}
	if diff := cmp.Diff([]string{"/api machine us-west-2"}, *calls); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestCertificates(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	bundle := filepath.Join(t.TempDir(), "bundle.pem")
	if err := os.WriteFile(bundle, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		settings         values
		variable, shared string
		trusted          bool
	}{
		"nothing set":  {settings: values{}},
		"the setting":  {settings: values{"custom_ca_bundle": bundle}, trusted: true},
		"the variable": {settings: values{}, variable: bundle, trusted: true},
		"the profile":  {settings: values{}, shared: "[default]\nca_bundle = " + bundle, trusted: true},
		"insecure":     {settings: values{"insecure": true}, trusted: true},
	} {
		c.settings["region"], c.settings["access_key"], c.settings["secret_key"] = "us-west-2", "key", "secret"
		provider, err := configure(t, c.settings, map[string]string{"AWS_CA_BUNDLE": c.variable}, c.shared)
		if err != nil {
			t.Fatal(err)
		}
		if err := get(t, provider, server.URL); (err == nil) != c.trusted {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// The transport is only asked for its choice. Nothing is sent.
func TestProxies(t *testing.T) {
	for _, c := range []struct {
		settings       values
		variable, want string
	}{
		{values{"https_proxy": "http://secure", "http_proxy": "http://plain"}, "http://env", "http://secure"},
		{values{"http_proxy": "http://plain"}, "", "http://plain"},
		{values{"http_proxy": "http://plain"}, "http://env", "http://env"},
		{values{"no_proxy": ".invalid"}, "http://env", "<nil>"},
	} {
		provider, err := configure(t, c.settings, map[string]string{"HTTPS_PROXY": c.variable}, "")
		if err != nil {
			t.Fatal(err)
		}
		got, err := provider.Client.Transport.(*http.Transport).Proxy(httptest.NewRequest(http.MethodGet, "https://api.invalid/", nil))
		if err != nil || fmt.Sprint(got) != c.want {
			t.Errorf("%v: got %v and %v, want %s", c.settings, got, err, c.want)
		}
	}
}

// The requests are only signed. Nothing is sent.
func TestRegionInAnotherPartition(t *testing.T) {
	provider, err := configure(t, values{}, dummyKey, "")
	if err != nil {
		t.Fatal(err)
	}
	for region, refused := range map[string]bool{"eu-west-1": false, "cn-north-1": true} {
		out := httptest.NewRequest(http.MethodGet, strings.ReplaceAll(provider.Endpoints["eks"], "{{region}}", region), nil)
		if _, err := provider.Client.Vendor.Authorize(t.Context(), out, &rest.Request{Service: "eks", Settings: map[string]string{"region": region}}, nil); (err != nil) != refused {
			t.Errorf("%s: got %v", region, err)
		}
	}
}
