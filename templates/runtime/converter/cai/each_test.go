package cai_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
)

func TestEachVisitsAllAndReturnsTheFirstError(t *testing.T) {
	for _, n := range []int{3, 32, 33, 1001} {
		visits := make([]int, n)
		err := cai.Each(n, func(i int) error {
			visits[i]++
			if i >= 2 {
				return fmt.Errorf("item %d", i)
			}
			return nil
		})
		if diff := cmp.Diff(slices.Repeat([]int{1}, n), visits); diff != "" {
			t.Errorf("visits of %d items:\n%s", n, diff)
		}
		if fmt.Sprint(err) != "item 2" {
			t.Errorf("%d items give the error %v", n, err)
		}
	}
}
