name: Numbered
description: Is in pages that are asked for by number.
base_url: items
self_link: items
id_format: items/{{name}}
import_format: ['items/{{name}}']
delete_url: items/{{name}}
immutable: true
data_source: true
generate_list_resource: true
nested_query: {}
paging: {parameter: page}
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: size, type: String, description: A field.}
