// Package plugin runs a provider's binary, and makes the calls that Terraform makes to plan, apply,
// refresh and import one object. It speaks versions 5 and 6 of the plugin protocol.
//
// Terraform starts a provider several times for each command, and a large one takes seconds to start.
// Here one process serves any number of objects, and each request to a server has one known cause.
package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	// These packages register the protocol's messages, whose Go types are not exported.
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// CallLimit is how long a provider has to answer one call.
const CallLimit = 2 * time.Minute

// Provider is a running provider. It takes one call at a time.
type Provider struct {
	*Schemas

	client   *goplugin.Client
	conn     *grpc.ClientConn
	protocol int
	crash    *crashLog
}

var handshake = goplugin.HandshakeConfig{
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// Start runs a binary in a folder, with only the given environment. The schemas may be those that
// another process of the same binary gave, which saves asking again, or nil.
func Start(ctx context.Context, binary, dir string, env []string, schemas *Schemas) (*Provider, error) {
	cmd := exec.Command(binary)
	cmd.Dir = dir
	cmd.Env = append([]string{"HOME=" + dir, "TF_LOG_SDK=off", "TF_LOG_PROVIDER=off", "GOGC=400"}, env...)
	p := &Provider{Schemas: schemas, crash: &crashLog{}}
	plugins := goplugin.PluginSet{"provider": connection{}}
	p.client = goplugin.NewClient(&goplugin.ClientConfig{
		Cmd:              cmd,
		SkipHostEnv:      true,
		HandshakeConfig:  handshake,
		VersionedPlugins: map[int]goplugin.PluginSet{5: plugins, 6: plugins},
		AllowedProtocols: []goplugin.Protocol{goplugin.ProtocolGRPC},
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Off}),
		Stderr:           p.crash,
		StartTimeout:     CallLimit,
	})
	err := p.connect()
	if err == nil && (schemas == nil || !schemas.shareable) {
		p.Schemas, err = p.readSchemas(ctx)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Provider) connect() error {
	client, err := p.client.Client()
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n") // advice for plugin authors follows
		return fmt.Errorf("it does not start as a Terraform provider: %s%s", strings.TrimSpace(cause), p.crash)
	}
	conn, err := client.Dispense("provider")
	if err != nil {
		return err
	}
	p.conn, p.protocol = conn.(*grpc.ClientConn), p.client.NegotiatedVersion()
	return nil
}

// connection is a plugin whose client is the bare gRPC connection.
type connection struct {
	goplugin.NetRPCUnsupportedPlugin
}

func (connection) GRPCServer(*goplugin.GRPCBroker, *grpc.Server) error { return errors.ErrUnsupported }

func (connection) GRPCClient(_ context.Context, _ *goplugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return conn, nil
}

// Close ends the process.
func (p *Provider) Close() { p.client.Kill() }

// Ended reports whether the process has gone, as it has after a crash or a call that took too long.
func (p *Provider) Ended() bool { return p.client.Exited() }

// inProtocol5 has the methods that version 6 renamed.
var inProtocol5 = map[string]string{
	"GetProviderSchema":          "GetSchema",
	"ValidateProviderConfig":     "PrepareProviderConfig",
	"ConfigureProvider":          "Configure",
	"ValidateResourceConfig":     "ValidateResourceTypeConfig",
	"ValidateDataResourceConfig": "ValidateDataSourceConfig",
}

// message is a request in protobuf's JSON form, which both versions share.
type message = map[string]any

// send calls a method, by its name in version 6.
func (p *Provider) send(ctx context.Context, method string, request message) (proto.Message, error) {
	if old := inProtocol5[method]; old != "" && p.protocol == 5 {
		method = old
	}
	service := fmt.Sprintf("tfplugin%d.Provider", p.protocol)
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service + "." + method))
	if err != nil {
		return nil, err
	}
	in := newMessage(found.(protoreflect.MethodDescriptor).Input())
	out := newMessage(found.(protoreflect.MethodDescriptor).Output())
	data, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	if err := protojson.Unmarshal(data, in); err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, CallLimit)
	defer cancel()
	err = p.conn.Invoke(limited, "/"+service+"/"+method, in, out, grpc.MaxCallRecvMsgSize(math.MaxInt32))
	return out, p.explain(limited, err)
}

func newMessage(of protoreflect.MessageDescriptor) proto.Message {
	kind, _ := protoregistry.GlobalTypes.FindMessageByName(of.FullName()) // it was registered with its file
	return kind.New().Interface()
}

// call is send for a response that is read into a struct. Its error diagnostics are the error.
func (p *Provider) call(ctx context.Context, method string, request message, response any) error {
	out, err := p.send(ctx, method, request)
	if err != nil {
		return err
	}
	data, err := protojson.Marshal(out)
	if err != nil {
		return err
	}
	var reported struct{ Diagnostics diagnostics }
	if err := json.Unmarshal(data, &reported); err != nil {
		return err
	}
	if err := reported.Diagnostics.err(); err != nil || response == nil {
		return err
	}
	return json.Unmarshal(data, response)
}

// crashLog keeps the line with which a Go program reports that it is dying.
type crashLog struct {
	mu   sync.Mutex
	line string
}

func (c *crashLog) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	line := string(text)
	if c.line == "" && (strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")) {
		c.line = ": " + strings.TrimSpace(line)
	}
	return len(text), nil
}

func (c *crashLog) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.line
}
