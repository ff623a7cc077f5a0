Widget:
  - {field: secret, never_returned: true}
  - {field: size, default: MEDIUM}
  - {field: notes, add_keys: {stocked: today}}
  - {field: tags, add_items: [new], reverse: true}
  - {field: box.colour, case: upper}
Unaware:
  - {field: tags, add_items: [new], when_set: tags}
  - {field: size, default: MEDIUM}
