name: Plain
provider: acme
versions:
  - name: ga
    base_url: https://plain.example.com/v1/
