package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestFakeServesUntilInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		code := run(ctx, []string{"fake", "--root", "../../generator/e2e/verify/testdata/shop"}, stdout, io.Discard)
		_ = stdout.Close() // a pipe closes without fail
		status <- code
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	rig.Must(t, err)
	endpoint, found := strings.CutPrefix(strings.TrimSuffix(line, "'\n"), "export ACME_SHOP_CUSTOM_ENDPOINT='")
	if !found || !strings.HasPrefix(endpoint, "http://127.0.0.1:") {
		t.Fatalf("the first line is %q", line)
	}
	for _, c := range []struct {
		body string
		want int
	}{{`{"name":"a"}`, http.StatusOK}, {`{"name":"a"}`, http.StatusConflict}, {`{"nome":"b"}`, http.StatusBadRequest}} {
		resp, err := http.Post(endpoint+"shop/widgets", "application/json", strings.NewReader(c.body))
		rig.Must(t, err)
		rig.Must(t, resp.Body.Close())
		if resp.StatusCode != c.want {
			t.Errorf("%s gave %d, want %d", c.body, resp.StatusCode, c.want)
		}
	}
	interrupt()
	if code := <-status; code != 0 {
		t.Errorf("the exit status is %d", code)
	}
}
