name: Job
description: Is numbered by the server, which says so only when an operation has ended.
base_url: jobs
self_link: jobs/{{number}}
update_verb: PATCH
async:
  actions: [create]
  operation: {base_url: "operations/{{op_id}}", status: done, done: ["true"]}
  result: {resource_inside_response: true}
samples:
  - name: job
    steps: [{name: job, resource_id_vars: {title: my-job}}]
properties:
  - {name: number, type: Integer, description: Its number., output: true}
  - {name: title, type: String, description: Its title., required: true}
