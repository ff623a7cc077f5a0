name: Settings
description: Settings.
base_url: shops/{{shop}}/settings
self_link: shops/{{shop}}/settings
create_verb: PUT
update_verb: PUT
exclude_delete: true
parameters:
  - {name: shop, type: String, description: D., required: true, immutable: true, url_param_only: true}
properties:
  - {name: note, type: String, description: D.}
