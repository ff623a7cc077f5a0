downstreams:
  - {name: terraform-provider-acme, target: provider, provider: acme}
