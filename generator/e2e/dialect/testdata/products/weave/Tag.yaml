name: Tag
description: Is a bare value in a rack's list.
base_url: projects/{{project}}/racks/{{rack}}
self_link: projects/{{project}}/racks/{{rack}}
id_format: projects/{{project}}/racks/{{rack}}/{{tag}}
mutex: racks/{{rack}}
immutable: true
update_mask: true
create_verb: PATCH
delete_verb: PATCH
identity: [tag]
generate_list_resource: true
nested_query: {keys: [tags], is_list_of_ids: true, modify_by_patch: true}
parameters:
  - {name: rack, type: String, description: Its rack., required: true, url_param_only: true}
properties:
  - {name: tag, type: String, description: Its text., required: true}
