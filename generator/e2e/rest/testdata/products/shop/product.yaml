name: Shop
provider: acme
versions:
  - {name: ga, base_url: 'https://shop.example.com/v1/'}
