resource "acme_desk_job" "main" {
  title = "my-job"
}
