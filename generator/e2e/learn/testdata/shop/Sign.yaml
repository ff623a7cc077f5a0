# Spellings, order, and what the server adds.
name: Sign
description: A sign.
base_url: signs
self_link: signs/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
  - name: text
    type: String
    description: Its text.
  - name: colour
    type: String
    description: Its colour.
  - name: starts
    type: String
    description: Its starts.
  - name: font
    type: String
    description: Its font.
  - name: tags
    type: Array
    description: Its tags.
    item_type:
      type: String
  - name: readers
    type: Array
    description: Its readers.
    item_type:
      type: String
  - name: notes
    type: KeyValuePairs
    description: Its notes.
  - name: walls
    type: Array
    description: Its walls.
    item_type:
      type: String
