name: Crate
description: A right definition with a wrapper and jobs.
base_url: crates
update_verb: PATCH
response_wrapper: data
async:
  operation:
    base_url: jobs/{{op_id}}
    id: id
    status: state
    done: [succeeded]
    failed: [failed]
    errors: [problem]
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: colour, type: String, description: Its colour.}
  - {name: serial, type: Integer, description: Its number., output: true}
  - {name: shelf, type: String, description: Where it is., output: true}
