package aws

import (
	"cmp"
	"net/http"
	"net/url"

	awssdk "github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"golang.org/x/net/http/httpproxy"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// httpClient returns a client with the provider's proxies and its choice of checking certificates.
// The AWS SDK adds the CA bundle to it.
func httpClient(d *schema.ResourceData) *awshttp.BuildableClient {
	text := func(name string) string { return mapping.Text(d.Get(name)) }
	proxies := httpproxy.FromEnvironment()
	proxies.HTTPProxy = cmp.Or(text("http_proxy"), proxies.HTTPProxy)
	// As in HashiCorp's provider, http_proxy serves for HTTPS too if nothing else does.
	proxies.HTTPSProxy = cmp.Or(text("https_proxy"), proxies.HTTPSProxy, text("http_proxy"))
	proxies.NoProxy = cmp.Or(text("no_proxy"), proxies.NoProxy)
	proxyFor := proxies.ProxyFunc()
	return awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) {
		t.Proxy = func(req *http.Request) (*url.URL, error) { return proxyFor(req.URL) }
		t.TLSClientConfig.InsecureSkipVerify = d.Get("insecure") == true
	})
}

// transport returns the transport that the AWS SDK's own calls use, or nil if the default one would
// do the same.
func transport(d *schema.ResourceData, cfg awssdk.Config) http.RoundTripper {
	t := cfg.HTTPClient.(*awshttp.BuildableClient).GetTransport()
	proxied := d.Get("http_proxy") != "" || d.Get("https_proxy") != "" || d.Get("no_proxy") != ""
	if proxied || t.TLSClientConfig.RootCAs != nil || t.TLSClientConfig.InsecureSkipVerify {
		return t
	}
	return nil
}
