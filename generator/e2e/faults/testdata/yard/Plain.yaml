name: Plain
description: Is named by the user, and has a policy.
base_url: plains
update_calls:
  - {name: rename, url: ":rename"}
iam_policy: {parent_resource_attribute: plain, method_name_separator: ':'}
properties:
  - {name: name, type: String, description: Its name., required: true, update: {call: rename}}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
