name: Tag
description: Is in an array that each write sends whole.
base_url: tags
self_link: tags
id_format: tags/{{name}}
import_format: ['tags/{{name}}']
create_verb: PUT
delete_verb: PUT
mutex: tags
nested_query: {modify_by_patch: true}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: size, type: Integer, description: Its size.}
