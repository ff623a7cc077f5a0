package aws

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	awssdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// API signs requests to AWS's JSON APIs and reads their errors. A product's name is the service
// that its requests are signed for.
type API struct {
	credentials awssdk.CredentialsProvider
	region      string
	signer      *v4.Signer
	userAgent   []string
}

// NewAPI returns an API that signs for a region, unless a request names its own.
func NewAPI(credentials awssdk.CredentialsProvider, region string) *API {
	return &API{credentials: credentials, region: region, signer: v4.NewSigner()}
}

// Authorize signs a request with Signature Version 4.
func (a *API) Authorize(ctx context.Context, out *http.Request, req *rest.Request, body []byte) ([]string, error) {
	region := cmp.Or(req.Settings["region"], a.region)
	if region == "" {
		return nil, errors.New("no region to sign for: set region in the provider or the resource, or AWS_REGION")
	}
	if err := a.checkPartition(ctx, out.URL.Hostname(), region); err != nil {
		return nil, err
	}
	sdk.ExtendUserAgent(ctx, out, a.userAgent...)
	key, err := a.credentials.Retrieve(ctx)
	if err != nil {
		// As text, so that a search which timed out is reported and not tried again.
		return nil, errors.New(err.Error())
	}
	hash := sha256.Sum256(body)
	return []string{key.SecretAccessKey, key.SessionToken}, a.signer.SignHTTP(ctx, key, out, hex.EncodeToString(hash[:]), req.Service, region, time.Now())
}

// checkPartition refuses a region outside the provider's partition, for which the provider's own
// choice of host does not exist.
func (a *API) checkPartition(ctx context.Context, host, region string) error {
	if region == a.region || !strings.Contains(host, "."+region+".") {
		return nil
	}
	own, errOwn := domainOf(ctx, a.region, false)
	other, errOther := domainOf(ctx, region, false)
	if errOwn == nil && errOther == nil && own != other && !strings.HasSuffix(host, other) {
		return fmt.Errorf("the region %s is in another partition than the provider's; set it as the provider's region", region)
	}
	return nil
}

// Explain reads an error whose type is in the X-Amzn-Errortype header or in the body. AWS gives every
// error a type, and has one for an address that no service knows.
func (*API) Explain(resp *http.Response, body []byte) *rest.Error {
	var parsed struct {
		Type          string `json:"__type"`
		Code, Message string
	}
	_ = json.Unmarshal(body, &parsed) // the status alone is reported then
	e := &rest.Error{Message: parsed.Message}
	// The type may be written namespace#Name:address.
	name, _, _ := strings.Cut(cmp.Or(resp.Header.Get("X-Amzn-Errortype"), parsed.Code, parsed.Type), ":")
	if name = name[strings.IndexByte(name, '#')+1:]; name != "" {
		e.Reasons = []string{name}
	}
	e.Foreign = name == "" || name == "UnknownOperationException"
	return e
}

// Transient reports whether the AWS SDK would retry an error.
func (*API) Transient(e *rest.Error) bool {
	_, retried := retry.DefaultRetryableHTTPStatusCodes[e.Status]
	return retried || e.Status == http.StatusTooManyRequests || slices.ContainsFunc(e.Reasons, func(reason string) bool {
		_, throttled := retry.DefaultThrottleErrorCodes[reason]
		return throttled
	})
}
