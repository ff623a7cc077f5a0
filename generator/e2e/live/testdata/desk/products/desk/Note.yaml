name: Note
description: A numbered part of a ticket, with no text that could hold a label.
base_url: tickets/{{ticket}}/notes
self_link: tickets/{{ticket}}/notes/{{number}}
update_verb: PATCH
async: {actions: []}
parameters:
  - {name: ticket, type: Integer, description: Its ticket., required: true, immutable: true, url_param_only: true}
properties:
  - {name: number, type: Integer, description: Its number., output: true}
  - {name: stars, type: Integer, description: Its rating., required: true}
