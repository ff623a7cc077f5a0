name: Searched
description: Is in pages that a POST asks for.
base_url: items
self_link: items/search
id_format: items/{{name}}
import_format: ['items/{{name}}']
delete_url: items/{{name}}
immutable: true
data_source: true
generate_list_resource: true
nested_query: {keys: [data]}
read_verb: POST
paging: {parameter: page.after, next: data.-1.name}
custom_code:
  pre_read: |-
    with_body('{"page": {"size": 2}}')
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: size, type: String, description: A field.}
