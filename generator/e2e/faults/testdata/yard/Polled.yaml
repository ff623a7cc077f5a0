name: Polled
description: Shows each write a while after it.
base_url: polleds
async:
  type: PollAsync
  check_response_func_existence: exists
  check_response_func_absence: absent
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
