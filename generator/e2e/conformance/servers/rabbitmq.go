//go:build unix

package servers

import (
	"context"
	"fmt"
	"net"
)

// rabbitConfig takes the management port, and the administrator's name and password.
const rabbitConfig = `listeners.tcp = none
management.tcp.ip = 127.0.0.1
management.tcp.port = %s
distribution.listener.interface = 127.0.0.1
default_user = %s
default_pass = %s
log.console = true
log.console.level = warning
log.file = false
`

// startRabbitMQ serves the management API alone, with basic authentication.
func (s *Server) startRabbitMQ(ctx context.Context) error {
	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	management, epmd, distribution := ports[0], ports[1], ports[2]
	err = s.write(map[string]string{
		"rabbitmq.conf":   fmt.Sprintf(rabbitConfig, management, Admin, s.Password),
		"enabled_plugins": "[rabbitmq_management].\n",
	})
	if err != nil {
		return err
	}
	l := launcher{Server: s, env: []string{
		"ERL_EPMD_ADDRESS=127.0.0.1",
		"ERL_EPMD_PORT=" + epmd,
		// Every Erlang node stays on loopback, and none spins while it waits for work.
		"ERL_FLAGS=-kernel inet_dist_use_interface {127,0,0,1} +sbwt none +sbwtdcpu none +sbwtdio none",
		"RABBITMQ_NODENAME=tfloom@localhost",
		"RABBITMQ_DIST_PORT=" + distribution,
		"RABBITMQ_CONFIG_FILE=" + s.path("rabbitmq.conf"),
		"RABBITMQ_CONF_ENV_FILE=" + s.path("rabbitmq-env.conf"),
		"RABBITMQ_ADVANCED_CONFIG_FILE=" + s.path("advanced.config"),
		"RABBITMQ_ENABLED_PLUGINS_FILE=" + s.path("enabled_plugins"),
		"RABBITMQ_MNESIA_BASE=" + s.path("data"),
		"RABBITMQ_LOG_BASE=" + s.path("log"),
	}}

	// Erlang would otherwise start its port mapper as a daemon, which outlives the server.
	if err := l.spawn("bin/epmd"); err != nil {
		return err
	}
	err = s.await(ctx, func() error {
		connection, err := net.Dial("tcp", "127.0.0.1:"+epmd)
		if err != nil {
			return err
		}
		return connection.Close()
	})
	if err != nil {
		return err
	}

	s.URL = "http://127.0.0.1:" + management + "/api/"
	s.Settings = map[string]string{"username": Admin, "password": s.Password}
	// The script in bin changes to a folder of the installation, which only its owner may write.
	if err := l.spawn("lib/rabbitmq/sbin/rabbitmq-server"); err != nil {
		return err
	}
	return s.awaitAPI(ctx, "vhosts/%2F")
}
