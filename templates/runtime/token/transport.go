package token

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// transport returns nil if the settings leave the default one as it is.
func (c config) transport() (http.RoundTripper, error) {
	if err := cmp.Or(c.needs("client_cert", "client_key"), c.needs("client_key", "client_cert")); err != nil {
		return nil, err
	}
	if c.text("ca_cert") == "" && c.text("client_cert") == "" {
		return nil, nil
	}
	roots, err := c.roots()
	if err != nil {
		return nil, err
	}
	certificates, err := c.certificates()
	if err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 32 // enough for Terraform's parallel calls
	transport.TLSClientConfig = &tls.Config{RootCAs: roots, Certificates: certificates}
	return transport, nil
}

// roots keeps the system's authorities, since token_url or another product may have a public one.
func (c config) roots() (*x509.CertPool, error) {
	if c.text("ca_cert") == "" {
		return nil, nil
	}
	authorities, err := c.pem("ca_cert")
	if err != nil {
		return nil, err
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		return nil, fmt.Errorf("reading the system's certificate authorities: %w", err)
	}
	if !pool.AppendCertsFromPEM(authorities) {
		return nil, fmt.Errorf("%s holds no certificate in PEM", c.source("ca_cert"))
	}
	return pool, nil
}

func (c config) certificates() ([]tls.Certificate, error) {
	if c.text("client_cert") == "" {
		return nil, nil
	}
	cert, certErr := c.pem("client_cert")
	key, keyErr := c.pem("client_key")
	if err := cmp.Or(certErr, keyErr); err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return nil, fmt.Errorf("%s and %s cannot be used: %w", c.source("client_cert"), c.source("client_key"), err)
	}
	return []tls.Certificate{pair}, nil
}

// pem reads a setting that holds PEM or the path of a file.
func (c config) pem(name string) ([]byte, error) {
	text := c.text(name)
	if !strings.Contains(text, "-----BEGIN ") {
		data, err := os.ReadFile(sdk.Path(text))
		if err != nil {
			// The path is left out, as it may be a key that has lost its first line.
			return nil, fmt.Errorf("%s is neither PEM nor a file that can be read: %w", c.source(name), errors.Unwrap(err))
		}
		text = string(data)
	}
	return []byte(strings.TrimPrefix(text, "\ufeff")), nil
}
