name: Yard
provider: acme
versions:
  - {name: ga, base_url: 'https://yard.example.com/v1/', discovery: yard-api.yaml}
