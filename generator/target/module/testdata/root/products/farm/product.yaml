name: Farm
provider: acme
versions:
  - {name: ga, base_url: 'https://farm.example.com/v1/'}
  - {name: beta, base_url: 'https://farm.example.com/v1beta1/'}
