name: Cursor
description: Is in pages that each give a token.
base_url: items
self_link: items
id_format: items/{{name}}
import_format: ['items/{{name}}']
delete_url: items/{{name}}
immutable: true
data_source: true
generate_list_resource: true
nested_query: {keys: [data]}
paging: {parameter: cursor, next: meta.next_cursor}
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: size, type: String, description: A field.}
