name: Branch
description: Has a name that may hold a slash.
base_url: branches
self_link: branches/{{%name}}
immutable: true
properties:
  - {name: name, type: String, description: Its name., required: true}
