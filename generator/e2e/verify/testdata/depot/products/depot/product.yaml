name: Depot
provider: acme
versions:
  - name: ga
    base_url: https://depot.example.com/v1/
    discovery: depot-api.yaml
