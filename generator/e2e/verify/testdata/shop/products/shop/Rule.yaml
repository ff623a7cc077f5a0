name: Rule
description: A right definition of an item in its parent's list.
base_url: shop/crates/{{crate}}
self_link: shop/crates/{{crate}}
create_verb: PATCH
update_verb: PATCH
delete_verb: PATCH
id_format: "{{crate}}/{{name}}"
nested_query: {keys: [rules], modify_by_patch: true}
parameters:
  - {name: crate, type: String, description: Its parent., required: true, immutable: true, url_param_only: true}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: weight, type: Integer, description: Its weight.}
