name: Note
description: Is found by name in pages with a cursor, and changed by its number.
base_url: notes
self_link: notes
id_format: notes/{{name}}
import_format: ['notes/{{name}}']
update_url: notes/{{number}}
delete_url: notes/{{number}}
nested_query: {keys: [data]}
paging: {parameter: cursor, next: next}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: number, api_name: id, type: Integer, description: Its number., output: true}
  - {name: size, type: Integer, description: Its size.}
