downstreams:
  - name: terraform-provider-google
    target: provider
    version: ga
    go_module: example.com/terraform-provider-google
