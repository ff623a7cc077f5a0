# An answer for what is gone that a lost right would give too.
name: Locker
description: A locker.
base_url: lockers
self_link: lockers/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
