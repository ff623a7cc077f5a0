package lifecycle

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestEndlessListingEnds(t *testing.T) {
	for want, c := range map[string]struct {
		items []any
		pages int
	}{
		"100 pages in a row are empty": {[]any{}, 100},
		"more than 10000 pages":        {[]any{"a"}, 10_000},
	} {
		var p pager
		var err error
		read := 0
		for ; err == nil && read <= c.pages; read++ {
			_, err = p.next(mapping.Object{"items": c.items, "nextPageToken": fmt.Sprint(read)})
		}
		if err == nil || !strings.Contains(err.Error(), want) || read != c.pages {
			t.Errorf("after %d pages: %v", read, err)
		}
	}
}
