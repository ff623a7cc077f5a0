# A required value that cannot be made up.
name: Licence
description: A licence.
base_url: licences
self_link: licences/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
  - name: plan
    type: String
    description: Its plan.
    required: true
