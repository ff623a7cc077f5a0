//go:build unix

package servers

import "context"

// startPrefect serves Prefect's API alone, on SQLite and with basic authentication.
//
// It stands for APIs unlike Gitea's. FastAPI writes its description in OpenAPI 3.1, ids are UUIDs,
// collections end in a slash, lists are POSTs, updates answer with no body, and unknown keys are refused.
// Writes that overlap may get a 503 from SQLite, so give Terraform -parallelism=1.
func (s *Server) startPrefect(ctx context.Context) error {
	ports, err := freePorts(1)
	if err != nil {
		return err
	}
	l := launcher{Server: s, env: []string{
		"PREFECT_HOME=" + s.dir,
		"PREFECT_SERVER_API_AUTH_STRING=" + Admin + ":" + s.Password,
		"PREFECT_SERVER_ANALYTICS_ENABLED=false",
		"PREFECT_SERVER_REGISTER_BLOCKS_ON_START=false",
		"PREFECT_SERVER_UI_ENABLED=false",
		"DO_NOT_TRACK=1",
	}}
	s.URL = "http://127.0.0.1:" + ports[0] + "/api/"
	s.Settings = map[string]string{"username": Admin, "password": s.Password}
	err = l.spawn("bin/python", "-m", "prefect", "server", "start", "--host", "127.0.0.1", "--port", ports[0],
		"--no-services", "--no-ui", "--analytics-off")
	if err != nil {
		return err
	}
	if err := s.awaitAPI(ctx, "ready"); err != nil {
		return err
	}
	return s.saveDescription(ctx, "openapi.json")
}
