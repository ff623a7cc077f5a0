name: Desk
provider: acme
versions:
  - {name: ga, base_url: "https://desk.invalid/v1/"}
