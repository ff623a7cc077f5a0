name: Ticket
description: Sends headers, and pages as its product does.
base_url: items
self_link: items
id_format: '{{tenant}}/{{name}}'
import_format: ['{{tenant}}/{{name}}']
delete_url: items/{{name}}
nested_query: {}
immutable: true
headers: {X-Trace: '', X-API-Key: other, X-Kind: ticket}
parameters:
  - {name: tenant, type: String, description: A field., required: true, url_param_only: true}
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
