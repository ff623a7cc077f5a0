name: Item
description: Is an item of a list that each write sends whole.
base_url: racks/{{rack}}
self_link: racks/{{rack}}
id_format: racks/{{rack}}/{{name}}
import_format: ['racks/{{rack}}/{{name}}']
create_verb: PATCH
update_verb: PATCH
delete_verb: PATCH
nested_query: {keys: [items], modify_by_patch: true}
parameters:
  - {name: rack, type: String, description: Its parent., required: true, immutable: true, url_param_only: true}
properties:
  - {name: name, type: String, description: Its name., required: true}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
