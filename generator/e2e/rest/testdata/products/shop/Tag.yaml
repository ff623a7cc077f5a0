name: Tag
description: Is in a bare array that each write sends whole.
base_url: tags
self_link: tags
id_format: tags/{{name}}
create_verb: PUT
delete_verb: PUT
nested_query: {modify_by_patch: true}
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: size, type: String, description: A field.}
