name: Desk
provider: acme
versions:
  - {name: ga, base_url: 'https://desk.example.com/v1/'}
headers:
  Accept: application/vnd.desk+json
  X-Tenant: '{{tenant}}'
  X-Trace: 'on'
paging: {parameter: page}
