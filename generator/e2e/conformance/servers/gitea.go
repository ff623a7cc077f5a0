//go:build unix

package servers

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/tfloom/tfloom/generator/e2e/rig/authority"
)

// giteaConfig takes the server's folder and its port.
const giteaConfig = `RUN_MODE = prod
WORK_PATH = %[1]s

[server]
PROTOCOL = https
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[2]s
ROOT_URL = https://127.0.0.1:%[2]s/
CERT_FILE = %[1]s/cert.pem
KEY_FILE = %[1]s/key.pem
OFFLINE_MODE = true
DISABLE_SSH = true

[database]
DB_TYPE = sqlite3
PATH = %[1]s/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000

[security]
INSTALL_LOCK = true

[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false

[cron.update_checker]
ENABLED = false

[mirror]
ENABLED = false

[repository]
DISABLE_MIGRATIONS = true

[webhook]
ALLOWED_HOST_LIST = loopback

[openid]
ENABLE_OPENID_SIGNIN = false
ENABLE_OPENID_SIGNUP = false

[log]
LEVEL = Warn
`

// startGitea serves over TLS with a private CA, and takes a token.
func (s *Server) startGitea(ctx context.Context) error {
	const gitea = "bin/gitea"
	ports, err := freePorts(1)
	if err != nil {
		return err
	}
	ca, err := authority.New()
	if err != nil {
		return err
	}
	pair, err := ca.Issue(Gitea)
	if err != nil {
		return err
	}
	err = s.write(map[string]string{
		"app.ini": fmt.Sprintf(giteaConfig, s.dir, ports[0]),
		"ca.pem":  ca.PEM, "cert.pem": pair.Cert, "key.pem": pair.Key,
	})
	if err != nil {
		return err
	}
	l := launcher{Server: s, env: []string{"GITEA_WORK_DIR=" + s.dir}}
	if os.Geteuid() == 0 {
		if err := l.dropRoot(ctx, gitea); err != nil {
			return err
		}
	}

	config := "--config=" + s.path("app.ini")
	var token string
	for _, args := range [][]string{
		{"migrate"},
		{"admin", "user", "create", "--admin", "--username", Admin, "--password", s.Password,
			"--email", Admin + "@example.test", "--must-change-password=false"},
		{"admin", "user", "generate-access-token", "--username", Admin, "--scopes", "all", "--raw"},
	} {
		// What the last command prints is the token.
		if token, err = l.run(ctx, gitea, append(args, config)...); err != nil {
			return err
		}
	}
	s.URL = "https://127.0.0.1:" + ports[0] + "/api/v1/"
	s.Settings = map[string]string{"token": token, "ca_cert": s.path("ca.pem")}
	s.client = newClient(ca.Pool())
	if err := l.spawn(gitea, "web", config); err != nil {
		return err
	}
	if err := s.awaitAPI(ctx, "user"); err != nil {
		return err
	}
	return s.saveDescription(ctx, "/swagger.v1.json")
}

// dropRoot runs the server's programs as nobody, since Gitea refuses root. An installation that
// nobody cannot reach, such as one in root's home, is copied.
func (l *launcher) dropRoot(ctx context.Context, program string) error {
	if _, err := l.program(program); err != nil {
		return err
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, _ := strconv.Atoi(nobody.Uid) // always numbers on Unix
	gid, _ := strconv.Atoi(nobody.Gid)
	l.user = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	l.env = append(l.env, "USER="+nobody.Username)
	handOver := func() error {
		return filepath.WalkDir(l.dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			return os.Lchown(path, uid, gid)
		})
	}
	if err := handOver(); err != nil {
		return err
	}
	if _, err := l.run(ctx, program, "--version"); err == nil {
		return nil
	}

	copied := l.path("installation")
	if err := os.CopyFS(copied, os.DirFS(l.prefix)); err != nil {
		return err
	}
	l.prefix = copied
	l.env = append(l.env,
		"GIT_EXEC_PATH="+filepath.Join(copied, "libexec/git-core"),
		"GIT_TEMPLATE_DIR="+filepath.Join(copied, "share/git-core/templates"))
	return handOver()
}
