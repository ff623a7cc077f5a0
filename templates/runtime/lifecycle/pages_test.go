package lifecycle

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

func TestEndlessListingEnds(t *testing.T) {
	for want, c := range map[string]struct {
		items []any
		pages int
	}{
		"100 pages in a row are empty": {[]any{}, 100},
		"more than 10000 pages":        {[]any{"a"}, 10_000},
	} {
		p := newPager(&Resource{Product: &Product{}}, &rest.Request{})
		var err error
		read := 0
		for ; err == nil && read <= c.pages; read++ {
			p.take(&page{body: mapping.Object{"nextPageToken": fmt.Sprint(read)}, items: c.items})
			_, err = p.next()
		}
		if err == nil || !strings.Contains(err.Error(), want) || read != c.pages {
			t.Errorf("after %d pages: %v", read, err)
		}
	}
}
