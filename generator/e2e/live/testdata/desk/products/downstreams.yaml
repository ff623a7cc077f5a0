downstreams:
  - {name: terraform-provider-acme, target: provider, provider: acme, auth: token, go_module: example.com/terraform-provider-acme}
