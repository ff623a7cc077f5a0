package lifecycle

import "time"

// These tests talk to real listeners, so they cannot use a fake clock. The fault sweep does.
func init() { Patience = 300 * time.Millisecond }
