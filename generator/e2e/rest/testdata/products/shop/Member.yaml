name: Member
description: Has an address of its own, and is listed in a bare array.
base_url: items
list_reads: true
generate_list_resource: true
immutable: true
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: size, type: String, description: A field.}
