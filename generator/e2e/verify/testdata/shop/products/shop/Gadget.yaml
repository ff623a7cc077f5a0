name: Gadget
description: A right definition with a named call, whose name the server chooses.
base_url: shop/gadgets
immutable: true
update_calls:
  - {name: retag, url: ":retag"}
properties:
  - {name: name, type: String, description: Its name., output: true, custom_flatten: last_segment}
  - {name: title, type: String, description: Its title., update: {call: retag, as: newTitle}}
  - name: tags
    type: Array
    description: Tags.
    is_set: true
    item_type: {type: String}
    update: [{call: retag, as: add, send: added}, {call: retag, as: remove, send: removed}]
