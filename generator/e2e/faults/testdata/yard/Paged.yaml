name: Paged
description: Is read from a bare array that comes in pages.
base_url: pageds
self_link: pageds
update_url: pageds/{{name}}
delete_url: pageds/{{name}}
id_format: pageds/{{name}}
nested_query: {keys: [items]}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
