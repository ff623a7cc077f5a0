# A name that the server does not keep.
name: Slug
description: A slug.
base_url: slugs
self_link: slugs/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
