package api_test

import (
	"testing"

	"github.com/tfloom/tfloom/api"
)

func TestText(t *testing.T) {
	for saved, want := range map[string]string{
		"":                             "",
		"\ufeff":                       "",
		"é\n":                          "é\n",
		"\ufeffé\r\n":                  "é\n",
		"\xff\xfe\xe9\x00\r\x00\n\x00": "é\n",
		"\xfe\xff\x00\xe9\x00":         "é\ufffd",
		"caf\xe9":                      "caf\xe9",
	} {
		if got := string(api.Text([]byte(saved))); got != want {
			t.Errorf("%q gives %q, want %q", saved, got, want)
		}
	}
}
