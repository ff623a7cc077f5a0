name: Pallet
description: A right definition whose writes answer with a number to poll.
base_url: pallets
immutable: true
response_wrapper: data
async:
  operation:
    base_url: jobs/{{op_id}}
    id: job
    status: state
    done: [succeeded]
    failed: [failed]
properties:
  - {name: name, type: String, description: Its name., required: true}
