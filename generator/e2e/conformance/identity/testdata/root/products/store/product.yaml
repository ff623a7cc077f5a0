name: Store
provider: "acme"
versions:
  - name: ga
    base_url: https://api.example.com/v1/
