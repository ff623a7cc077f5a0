name: Entry
description: Is named by the server, and can be read only from a listing of several pages.
base_url: entries
self_link: entries
id_format: entries/{{name}}
update_url: entries/{{name}}
delete_url: entries/{{name}}
nested_query: {keys: [entries]}
properties:
  - {name: name, type: String, description: Its number., output: true}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
