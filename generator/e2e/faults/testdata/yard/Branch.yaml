name: Branch
description: Has a name that may hold a slash, and a 404 that may be plain text.
read_error_transform: any_not_found
base_url: branches
self_link: branches/{{%name}}
immutable: true
properties:
  - {name: name, type: String, description: Its name., required: true}
