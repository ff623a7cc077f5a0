# Where the EKS resources are meant to differ from HashiCorp's AWS provider 6.46.
# Types and operations are those of EKS's API model.
Cluster:
  - &tags_all
    kind: schema
    fields: [tags_all]
    reason: The model has one map of tags. This one is worked out from tags and default_tags, so it is an output.
  - kind: error
    message: bootstrapClusterCreatorAdminPermissions must be true
    reason: &admin >-
      CreateAccessConfigRequest gives true as the default, and EKS refuses false in the mode CONFIG_MAP. Theirs sends
      false for any access_config that leaves it out. Ours does so only in the modes that allow it.
  - kind: request
    fields: [access_config]
    message: 'accessConfig in the body of POST: ours has nothing, theirs {"bootstrapClusterCreatorAdminPermissions":false}'
    checks: [create]
    reason: *admin
  - kind: request
    fields: [control_plane_scaling_config, upgrade_policy]
    message: ours has nothing, theirs {}
    checks: [create]
    reason: CreateCluster makes these objects and their one member optional, so an empty one asks for nothing.
  - kind: request
    fields: [kubernetes_network_config.elastic_load_balancing]
    message: 'ours has {"enabled":false}, theirs nothing'
    checks: [create]
    reason: ElasticLoadBalancing is off unless enabled is true, so both ask for a cluster without it.
  - kind: state
    fields: [access_config.bootstrap_cluster_creator_admin_permissions]
    checks: [import]
    message: ours has null, theirs true
    reason: Only CreateAccessConfigRequest has the member, so an import cannot know it. Theirs guesses true.
  - kind: plan
    fields: [bootstrap_self_managed_addons]
    message: ours plans an update, theirs a replacement
    reason: >-
      Only CreateCluster takes it, and Cluster does not return it. State cannot be trusted to hold it, so it is no
      ground for a replacement. Ours warns.
  - kind: error
    fields: [zonal_shift_config]
    checks: [removal]
    message: only theirs fails
    reason: &zonal >-
      UpdateClusterConfig changes only what a request names. Theirs names nothing, and ours turns zonal shift off.
  - kind: request
    fields: [zonal_shift_config]
    checks: [removal]
    message: 'ours has {"enabled":false}, theirs nothing'
    reason: *zonal
  - kind: plan
    fields: [outpost_config]
    checks: [removal]
    message: ours plans no change, theirs a replacement
    reason: UpdateClusterConfig has no member for it, and a block that the configuration leaves out is no ground for a replacement.
  - kind: plan
    fields: [outpost_config.outpost_arns]
    checks: [change]
    message: "their state, handed to our provider, with this step: it plans no change"
    reason: >-
      UpdateClusterConfig has no member for it. Theirs plans an update and sends nothing, so in their state a
      difference may be an old one, and ours holds it back.
NodeGroup:
  - *tags_all
  - kind: request
    fields: [scaling_config]
    checks: [change, example]
    message: "Size in the body of POST: ours has nothing"
    reason: >-
      NodegroupScalingConfig takes any of the sizes in an update, and warns against setting desiredSize under an
      autoscaler. Ours sends those that change.
  - kind: plan
    fields: [launch_template]
    checks: [removal]
    message: "their state, handed to our provider, with this step: it plans no change"
    reason: >-
      UpdateNodegroupVersion cannot take a template away. Theirs keeps it in state after its removal, so there its
      absence from the configuration may be old, and replaces nothing.
  - kind: plan
    fields: [update_config.update_strategy]
    checks: [removal]
    message: ours plans no change, theirs an update
    reason: NodegroupUpdateConfig has DEFAULT for a group with no strategy, so dropping it changes nothing.
