# yaml-language-server: $schema=../../docs/tfloom.schema.json
name: Container
display_name: Kubernetes Engine
versions:
  - name: ga
    base_url: https://container.googleapis.com/v1/
    discovery: go:google.golang.org/api@v0.317.0/container/v1/container-api.json
  - name: beta
    base_url: https://container.googleapis.com/v1beta1/
    discovery: go:google.golang.org/api@v0.317.0/container/v1beta1/container-api.json
scopes:
  - https://www.googleapis.com/auth/cloud-platform
async:
  operation:
    style: gke
    save_as: operation
