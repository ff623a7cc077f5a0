name: Setting
description: Always exists.
base_url: setting
self_link: setting
import_format: [setting]
create_verb: PUT
exclude_delete: true
properties:
  - {name: size, type: String, description: Changes in place., required: true}
