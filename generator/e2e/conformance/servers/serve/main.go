//go:build unix

// Serve runs one of the real servers for a while, to try things by hand:
//
//	go run ./generator/e2e/conformance/servers/serve -for 20m gitea >gitea.env &
//
// Once the server answers, it prints shell commands that point a provider at it.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/tfloom/tfloom/generator/e2e/conformance/servers"
)

func main() {
	log.SetFlags(0)
	duration := flag.Duration("for", 30*time.Minute, "how long the server runs")
	provider := flag.String("provider", "", "the provider's name (default: the server's)")
	product := flag.String("product", "", "the product's name in snake case (default: the server's)")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatalf("name one server after the flags: %s", strings.Join(servers.Names(), ", "))
	}
	name := flag.Arg(0)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	server, err := servers.Start(ctx, name)
	if err != nil {
		log.Fatal(err)
	}
	env := server.Env(cmp.Or(*provider, name), cmp.Or(*product, name))
	if server.Description != "" {
		env = append(env, strings.ToUpper(name)+"_DESCRIPTION="+server.Description)
	}
	for _, variable := range env {
		fmt.Printf("export '%s'\n", strings.ReplaceAll(variable, "'", `'\''`))
	}
	fmt.Printf("# To stop it sooner: kill %d\n", os.Getpid())

	select {
	case <-ctx.Done():
	case <-time.After(*duration):
	}
	if err := server.Stop(); err != nil {
		log.Fatal(err)
	}
}
