// Package sweep injects every fault at every request of every shape of resource, and checks what the
// server holds afterwards. It talks to a provider over Terraform's protocol and imports nothing else
// of tfloom, so a copy of it runs inside a provider that any version has generated.
package sweep

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// Settings gives the provider block of each vendor's provider.
func Settings(vendor, endpoint string) Object {
	settings := map[string]Object{
		"acme":   {"token": "dummy"},
		"google": {"access_token": "dummy", "project": "demo"},
		"aws":    {"access_key": "dummy", "secret_key": "dummy", "region": "us-east-1", "skip_metadata_api_check": true},
	}[vendor]
	settings["yard_custom_endpoint"] = endpoint + "/v1/"
	return settings
}

// All sweeps a provider whose HTTP client has the Transport. Each shape is a subtest. The clock is
// fake, so that waits and timeouts are the real ones and take no time.
func All(t *testing.T, vendor string, newProvider func() tfprotov5.ProviderServer) {
	s := &sweeper{vendor: vendor, newProvider: newProvider, broken: map[string]int{}}
	s.schemas = must(newProvider().GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{}))
	s.settings = encode(Settings(vendor, "http://127.0.0.1"), s.schemas.Provider.ValueType())
	t.Cleanup(func() {
		for _, rule := range slices.Sorted(maps.Keys(s.broken)) {
			t.Logf("broken in %d runs: %s", s.broken[rule], rule)
		}
		t.Logf("%d runs", s.runs)
	})
	for _, shape := range Shapes {
		t.Run(shape.Name, func(t *testing.T) {
			t.Parallel()
			for _, action := range Actions {
				if shape.Has(action) {
					s.sweep(t, shape, action)
				}
			}
		})
	}
}

type sweeper struct {
	vendor      string
	newProvider func() tfprotov5.ProviderServer
	schemas     *tfprotov5.GetProviderSchemaResponse
	settings    *tfprotov5.DynamicValue

	mu     sync.Mutex
	runs   int
	broken map[string]int
}

// sweep learns an action's requests from a healthy run, and then injects each fault at each.
func (s *sweeper) sweep(t *testing.T, shape Shape, action string) {
	requests, err := s.try(t, shape, action, nil)
	if err != nil {
		t.Errorf("%s: %v", action, err)
	}
	const mostShown = 3
	shown := 0
	for at, request := range requests {
		for _, injection := range injections(shape, at, strings.HasPrefix(request, "GET ")) {
			if _, err := s.try(t, shape, action, &injection); err != nil {
				if t.Fail(); shown < mostShown {
					t.Errorf("%s, %s (%s): %v", action, injection, request, err)
				}
				shown++
			}
		}
	}
}

// injections lists the faults for one request.
func injections(shape Shape, at int, isRead bool) []Injection {
	var all []Injection
	for _, fault := range Faults {
		// An API that goes on saying that the object is gone, or that its list is empty, is believed.
		isEmptyList := fault.Name == "200 {}" && shape.mayBeBlank || fault.Name == "200 []" && shape.inList
		isAPIsWord := fault.Name == "404 JSON" || isEmptyList
		for _, lasting := range []bool{false, true} {
			if lasting && (isAPIsWord || fault.Name == "interrupt") {
				continue
			}
			all = append(all, Injection{Fault: fault, At: at, Lasting: lasting})
			// Whether a read has landed makes no difference, unless writes follow it.
			if !isRead || lasting {
				all = append(all, Injection{Fault: fault, At: at, Lasting: lasting, Landed: true})
			}
		}
	}
	return all
}

func (s *sweeper) try(t *testing.T, shape Shape, action string, injection *Injection) (requests []string, err error) {
	synctest.Test(t, func(t *testing.T) {
		c := &core{provider: s.newProvider(), network: &Network{API: NewAPI(s.vendor)}, typeName: s.vendor + "_yard_" + shape.Name}
		c.valueType = s.schemas.ResourceSchemas[c.typeName].ValueType()
		defer func() { must(c.provider.StopProvider(context.Background(), &tfprotov5.StopProviderRequest{})) }()
		configured := must(c.provider.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: s.settings}))
		if err = c.report(configured.Diagnostics); err != nil {
			return
		}
		start := time.Now()
		requests, err = (&Run{Shape: shape, Action: action, Driver: c, Network: c.network}).Try(t.Context(), injection)
		// A polled resource has told the provider to wait for as long as it takes.
		const tooLong = 5 * time.Minute
		if took := time.Since(start); err == nil && took > tooLong && !injection.Lasting && shape.Name != "polled" {
			err = fmt.Errorf("one fault made the provider hang: it took %s", took)
		}
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs++
	if err != nil {
		rule := strings.FieldsFunc(err.Error(), func(r rune) bool { return strings.ContainsRune(":,\n", r) })[0]
		s.broken[rule]++
	}
	return requests, err
}
