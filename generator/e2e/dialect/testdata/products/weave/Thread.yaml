name: Thread
description: Is named by the server, shows late, and has older state.
base_url: projects/{{project}}/threads
generate_list_resource: true
async:
  type: PollAsync
  check_response_func_existence: transport_tpg.PollCheckForExistence
  check_response_func_absence: transport_tpg.PollCheckForAbsence
  target_occurrences: 2
schema_version: 3
state_upgraders: true
state_upgrade_base_schema_version: 1
migrate_state: MigrateThread
identity_schema_version: 2
identity_upgraders: true
iam_policy:
  parent_resource_attribute: thread
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  iam_conditions_request_type: REQUEST_BODY
  parent_is_resource_id: true
properties:
  - {name: name, type: String, description: Its number., output: true, custom_flatten: templates/terraform/custom_flatten/name_from_self_link.tmpl}
  - {name: fiber, type: String, description: Text., required: true}
  - {name: plies, type: Integer, description: A number.}
