package sdk

import (
	"context"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// ModuleNamer is a Vendor that lets a module name itself in a provider_meta block.
type ModuleNamer interface {
	// ModuleSchema returns the block's attributes. Their text is for the User-Agent header.
	ModuleSchema() map[string]*schema.Schema
}

type moduleKey struct{}

// withModule notes the provider_meta block of the module that a call is made for.
func (s *Server) withModule(ctx context.Context, meta *tfprotov5.DynamicValue) context.Context {
	if meta == nil || s.Provider.ProviderMetaSchema == nil {
		return ctx
	}
	block := schema.InternalMap(s.Provider.ProviderMetaSchema).CoreConfigSchema()
	value, err := msgpack.Unmarshal(meta.MsgPack, block.ImpliedType())
	if err != nil {
		return ctx // a module's name is no reason to fail
	}
	var names []string
	mapping.Leaves(mapping.Known(plain(value)), func(leaf any) { names = append(names, mapping.Text(leaf)) })
	return context.WithValue(ctx, moduleKey{}, names)
}

// ExtendUserAgent adds to a request's User-Agent header the given text, the name of the module that
// the request is made for, and TF_APPEND_USER_AGENT.
func ExtendUserAgent(ctx context.Context, out *http.Request, more ...string) {
	module, _ := ctx.Value(moduleKey{}).([]string)
	parts := slices.Concat([]string{out.UserAgent()}, more, module, []string{os.Getenv("TF_APPEND_USER_AGENT")})
	words := strings.Fields(strings.Join(parts, " ")) // a header cannot hold a line break
	out.Header.Set("User-Agent", strings.Join(words, " "))
}
