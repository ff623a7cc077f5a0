name: Ticket
description: An object that the server numbers.
base_url: tickets
self_link: tickets/{{number}}
update_verb: PATCH
async: {actions: []}
samples:
  - name: ticket_with_note
    steps:
      - name: ticket_with_note
        resource_id_vars: {title: my-ticket}
properties:
  - {name: number, type: Integer, description: Its number., output: true}
  - {name: title, type: String, description: Its title., required: true}
