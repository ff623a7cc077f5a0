name: Permission
description: A permission.
base_url: permissions
self_link: permissions/{{vhost}}/{{user}}
create_verb: PUT
update_verb: PUT
properties:
  - {name: vhost, type: String, description: D., required: true, immutable: true}
  - {name: user, type: String, description: D., required: true, immutable: true}
  - {name: read, type: String, description: D.}
