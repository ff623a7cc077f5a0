package aws

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

type values = map[string]any

var products = []*lifecycle.Product{{Name: "eks", BaseURL: "https://eks.{{region}}.amazonaws.com/"}}

// configure gives a provider that sees only these settings, variables and shared configuration.
func configure(t *testing.T, settings values, env map[string]string, shared string) (*lifecycle.Provider, error) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") || strings.HasSuffix(strings.ToUpper(name), "_PROXY") {
			t.Setenv(name, "")
		}
	}
	file := filepath.Join(t.TempDir(), "config")
	if err := os.WriteFile(file, []byte(shared), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	for name, value := range env {
		t.Setenv(name, value)
	}
	settings["shared_config_files"], settings["shared_credentials_files"] = []any{file}, []any{file + ".none"}
	return Vendor{}.Configure(t.Context(), schema.TestResourceDataRaw(t, Vendor{}.Schema(products), settings), products)
}

func TestEndpoints(t *testing.T) {
	const profile = "[default]\nendpoint_url = http://profile\n"
	general := map[string]string{"AWS_ENDPOINT_URL": "http://general"}
	both := map[string]string{"AWS_ENDPOINT_URL": "http://general", "AWS_ENDPOINT_URL_EKS": "http://own"}
	for _, c := range []struct {
		settings     values
		env          map[string]string
		shared, want string
	}{
		{values{}, nil, "", "https://eks.{{region}}.amazonaws.com/"},
		{values{"region": "cn-north-1"}, nil, "", "https://eks.{{region}}.amazonaws.com.cn/"},
		{values{"region": "us-iso-east-1"}, nil, "", "https://eks.{{region}}.c2s.ic.gov/"},
		{values{"region": "eusc-de-east-1"}, nil, "", "https://eks.{{region}}.amazonaws.eu/"},
		{values{"region": "us-west-2", "use_fips_endpoint": true}, nil, "", "https://fips.eks.{{region}}.amazonaws.com/"},
		{values{"region": "us-gov-west-1"}, map[string]string{"AWS_USE_FIPS_ENDPOINT": "true"}, "", "https://eks.{{region}}.amazonaws.com/"},
		{values{"region": "us-west-2"}, nil, "[default]\nuse_dualstack_endpoint = true\n", "https://eks.{{region}}.api.aws/"},
		{values{"region": "us-west-2", "use_fips_endpoint": true, "use_dualstack_endpoint": true}, nil, "", "https://eks-fips.{{region}}.api.aws/"},
		{values{"region": "us-west-2", "use_fips_endpoint": true}, general, "", "http://general/"},
		{values{}, nil, profile, "http://profile/"},
		{values{}, general, profile, "http://general/"},
		{values{}, both, profile, "http://own/"},
		{values{}, map[string]string{"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "true"}, profile, "https://eks.{{region}}.amazonaws.com/"},
		{values{"eks_custom_endpoint": "http://custom"}, both, "", "http://custom/"},
		{values{"eks_custom_endpoint": "http://custom", "endpoints": []any{values{"eks": "http://block"}}}, both, "", "http://block/"},
	} {
		provider, err := configure(t, c.settings, c.env, c.shared)
		if err != nil {
			t.Fatal(err)
		}
		if got := provider.Endpoints["eks"]; got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for want, settings := range map[string]values{
		"must be set together":      {"access_key": "key"},
		"custom_ca_bundle":          {"custom_ca_bundle": "no/such/file"},
		"set the provider's region": {"use_fips_endpoint": true},
		"must be true or false":     {"skip_metadata_api_check": "perhaps"},
		"must be IPv4 or IPv6":      {"ec2_metadata_service_endpoint_mode": "IPv5"},
		"needs web_identity_token":  {"assume_role_with_web_identity": []any{values{"role_arn": "arn"}}},
		"nobody":                    {"profile": "nobody"},
		"endpoints.eks must be":     {"endpoints": []any{values{"eks": "localhost"}}},
		"assume_role.duration must": {"assume_role": []any{values{"role_arn": "arn", "duration": "1s"}}},
	} {
		if _, err := configure(t, settings, nil, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

// signed works out the Authorization header of a received request from the Signature Version 4 rules.
func signed(r *http.Request, body []byte, key, secret, region string) string {
	_, names, _ := strings.Cut(r.Header.Get("Authorization"), "SignedHeaders=")
	names, _, _ = strings.Cut(names, ",")
	var headers string
	for name := range strings.SplitSeq(names, ";") {
		headers += name + ":" + cmp.Or(r.Header.Get(name), map[string]string{"host": r.Host}[name]) + "\n"
	}
	path := strings.ReplaceAll(url.QueryEscape(r.URL.EscapedPath()), "%2F", "/")
	query := strings.ReplaceAll(r.URL.Query().Encode(), "+", "%20")
	canonical := fmt.Sprintf("%s\n%s\n%s\n%s\n%s\n%x", r.Method, path, query, headers, names, sha256.Sum256(body))
	date := r.Header.Get("X-Amz-Date")
	scope := []string{date[:8], region, "eks", "aws4_request"}
	sum := []byte("AWS4" + secret)
	for _, part := range append(scope, fmt.Sprintf("AWS4-HMAC-SHA256\n%s\n%s\n%x", date, strings.Join(scope, "/"), sha256.Sum256([]byte(canonical)))) {
		mac := hmac.New(sha256.New, sum)
		mac.Write([]byte(part))
		sum = mac.Sum(nil)
	}
	return fmt.Sprintf("AWS4-HMAC-SHA256 Credential=%s/%s, SignedHeaders=%s, Signature=%x", key, strings.Join(scope, "/"), names, sum)
}

func TestCredentialsSignRequests(t *testing.T) {
	const shared = "[profile work]\nregion = eu-north-1\naws_access_key_id = filed\naws_secret_access_key = filed-secret\n"
	var assumed url.Values
	sts := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm()
		assumed = r.PostForm
		_, _ = io.WriteString(w, `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>role</AccessKeyId><SecretAccessKey>role-secret</SecretAccessKey>`+
			`<SessionToken>role-token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`)
	}))
	defer sts.Close()
	env := map[string]string{"AWS_ACCESS_KEY_ID": "env", "AWS_SECRET_ACCESS_KEY": "env-secret"}
	role := values{"role_arn": "arn:aws:iam::111122223333:role/r", "session_name": "s", "external_id": "e1", "duration": "1h", "policy_arns": []any{"p"}, "tags": values{"k": "v"}}
	for _, c := range []struct {
		settings                      values
		ownRegion, key, region, token string
	}{
		{values{"region": "us-west-2"}, "", "env", "us-west-2", ""},
		{values{"region": "us-west-2", "access_key": "set", "secret_key": "set-secret", "token": "t"}, "eu-west-1", "set", "eu-west-1", "t"},
		{values{"profile": "work"}, "", "filed", "eu-north-1", ""},
		{values{"profile": "work", "assume_role": []any{role}, "endpoints": []any{values{"sts": sts.URL}}}, "", "role", "eu-north-1", "role-token"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			want := []string{signed(r, body, c.key, c.key+"-secret", c.region), c.token}
			if diff := gocmp.Diff(want, []string{r.Header.Get("Authorization"), r.Header.Get("X-Amz-Security-Token")}); diff != "" {
				t.Errorf("the credentials differ:\n%s", diff)
			}
		}))
		provider, err := configure(t, c.settings, env, shared)
		if err == nil {
			_, err = provider.Client.Do(t.Context(), &rest.Request{
				Method: http.MethodPost, URL: server.URL + "/tags/arn:aws:eks%2Fg?tagKeys=a+b&tagKeys=c", Body: values{"a": 1}, Service: "eks", Settings: map[string]string{"region": c.ownRegion},
			})
		}
		if server.Close(); err != nil {
			t.Fatal(err)
		}
	}
	want := url.Values{
		"Action": {"AssumeRole"}, "Version": {"2011-06-15"}, "RoleArn": {"arn:aws:iam::111122223333:role/r"}, "RoleSessionName": {"s"}, "ExternalId": {"e1"},
		"DurationSeconds": {"3600"}, "PolicyArns.member.1.arn": {"p"}, "Tags.member.1.Key": {"k"}, "Tags.member.1.Value": {"v"},
	}
	if diff := gocmp.Diff(want, assumed); diff != "" {
		t.Errorf("the request to STS differs:\n%s", diff)
	}
}

func TestMissingRegionOrCredentials(t *testing.T) {
	for want, settings := range map[string]values{"no region": {}, "getting credentials": {"region": "us-west-2"}} {
		server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("an unsigned request was sent") }))
		provider, err := configure(t, settings, nil, "")
		if err == nil {
			_, err = provider.Client.Do(t.Context(), &rest.Request{Method: http.MethodGet, URL: server.URL, Service: "eks"})
		}
		if server.Close(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		header, body string
		want         rest.Error
		transient    bool
	}{
		{"", `{"__type": "ResourceInUseException", "message": "m"}`, rest.Error{Status: 409, Reasons: []string{"ResourceInUseException"}, Message: "m"}, false},
		{"", `{"__type": "com.amazonaws#ThrottlingException", "Message": "m"}`, rest.Error{Status: 400, Reasons: []string{"ThrottlingException"}, Message: "m"}, true},
		{"ServerException:http://internal/#x", `{"message": "m"}`, rest.Error{Status: 500, Reasons: []string{"ServerException"}, Message: "m"}, true},
		{"", `<html>the request</html>`, rest.Error{Status: 504, Foreign: true}, true},
		{"", ``, rest.Error{Status: 501, Foreign: true}, false},
	} {
		api := &API{}
		got := api.Explain(&http.Response{Header: http.Header{"X-Amzn-Errortype": {c.header}}}, []byte(c.body))
		got.Status = c.want.Status
		if diff := gocmp.Diff(c.want, *got); diff != "" || api.Transient(got) != c.transient {
			t.Errorf("%s: transient is %v; difference:\n%s", c.body, api.Transient(got), diff)
		}
	}
}
