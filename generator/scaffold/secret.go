package scaffold

import (
	"cmp"
	"regexp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

const (
	secretWords = `password|passwd|pwd|passphrase|passcode|secret|token|credential|apikey|authorization|cookie|dsn|` +
		`connection_string|(auth|authentication)_(header|string)|keytab|kubeconfig|jwt|otp|psk|` +
		`(private|secret|access|api|app|raw|shared|signing|client|encryption|master|license|auth|account|` +
		`integration|routing|service|session|ssl|tls|hmac)_?key`
	// secretForms may follow a secret's word, unlike the words in token_url or secret_name.
	secretForms = `header|value|data|hash|text|string|pem|json|base64|b64|content|plain|raw`
)

var (
	secretName = regexp.MustCompile(`(^|_)(` + secretWords + `)s?(_(` + secretForms + `))?$`)
	// secretContent matches the keys under which an object that is itself a secret has its content.
	secretContent = regexp.MustCompile(`^((encrypted_|plain_?)?(` + secretForms + `)|key|sha1|sha256)$`)
	secretProse   = regexp.MustCompile(`(?i)\b(is|as|are|contains?) (sensitive|confidential|a secret)\b|` +
		`\bkeep (it|this)( \w+)? (secret|safe)\b|\bonly (be )?(shown|returned|displayed|visible) once\b|` +
		`\b(shown|returned|displayed|visible) only once\b|^the( \w+){0,2} (secret|private) key\b`)
)

// isSecret goes by the schema's marks, the name and the description. It holds only for text, and for
// a list or map of texts. kind is the name of the resource if the field is at its top level.
func isSecret(key string, s *discovery.Schema, kind string) bool {
	text, name := cmp.Or(s.Items, s.Values, s), api.Snake(identifier(key))
	freeForm := text.Type == discovery.Any && !hasFields(text)
	if scalarType(text) != "String" && !freeForm {
		return false
	}
	inSecret := secretName.MatchString(api.Snake(kind)) && secretContent.MatchString(name)
	marked := s.Secret || text.Secret || text.Format == "password"
	return marked || inSecret || secretName.MatchString(name) || secretProse.MatchString(s.Description)
}
