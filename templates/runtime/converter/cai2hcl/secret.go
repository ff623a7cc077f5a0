package cai2hcl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// withoutSecrets replaces an error that may quote the value of a sensitive field.
func (r *resource) withoutSecrets(err error, data mapping.Object) error {
	if err == nil {
		return nil
	}
	for _, secret := range secretsIn(r.Mapping.Fields, data) {
		quoted := strconv.Quote(secret.text)
		if message := err.Error(); strings.Contains(message, secret.text) || strings.Contains(message, quoted[1:len(quoted)-1]) {
			return fmt.Errorf("the data cannot be read, and the reason would show the sensitive %s", secret.field)
		}
	}
	return err
}

type secret struct{ field, text string }

func secretsIn(fields mapping.Fields, data mapping.Object) (secrets []secret) {
	for _, f := range fields {
		for _, path := range []string{f.API, f.ReadFrom} {
			v := valueAt(data, path)
			if f.Sensitive || f.WriteOnly {
				mapping.Leaves(v, func(leaf any) {
					if text := mapping.Text(leaf); text != "" {
						secrets = append(secrets, secret{f.Name, text})
					}
				})
				continue
			}
			for _, block := range blocksIn(f, v) {
				secrets = append(secrets, secretsIn(f.Fields, block)...)
			}
		}
	}
	return secrets
}
