name: Widget
description: An object that its maker names.
base_url: widgets
update_verb: PATCH
async: {actions: []}
samples:
  - name: widget_basic
    primary_resource_id: main
    steps:
      - name: widget_basic
        resource_id_vars: {name: my-widget}
        test_env_vars: {someone: DESK_OWNER}
  - name: widget_fixed
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, type: String, description: Its title.}
  - {name: owner, type: String, description: Who looks after it.}
  - {name: size, type: Enum, description: Its size., enum_values: [MEDIUM, LARGE], server_default: MEDIUM}
  - {name: hint, type: String, description: Text that no read gives., ignore_read: true}
  - {name: madeWith, type: String, description: The credentials that made it., output: true}
