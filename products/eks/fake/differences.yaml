# Where the EKS resources are meant to differ from HashiCorp's AWS provider 6.46.
Cluster:
  - &tags_all
    kind: schema
    fields: [tags_all]
    reason: It is worked out from tags and default_tags, and HashiCorp's documents it as an output too.
  - kind: error
    message: bootstrapClusterCreatorAdminPermissions must be true
    reason: &admin >-
      The API's default is true, and it refuses false in the mode CONFIG_MAP. Theirs sends false for any access_config
      that leaves it out. Ours does so only in the modes that allow it.
  - kind: request
    fields: [access_config]
    message: accessConfig in the body of POST
    checks: [create]
    reason: *admin
  - kind: state
    fields: [access_config.bootstrap_cluster_creator_admin_permissions]
    checks: [import]
    reason: &unreadable DescribeCluster does not return it, so an import cannot know it. Theirs guesses true, and replaces the cluster if that is wrong.
  - kind: plan
    fields: [access_config.bootstrap_cluster_creator_admin_permissions]
    checks: [import]
    reason: *unreadable
  - kind: plan
    fields: [bootstrap_self_managed_addons]
    reason: Only CreateCluster takes it and nothing returns it. State cannot be trusted to hold it, so it is no ground for a replacement.
  - kind: error
    fields: [zonal_shift_config]
    checks: [removal]
    reason: &zonal Theirs sends an update with nothing in it, which EKS refuses. Ours turns zonal shift off.
  - kind: request
    fields: [zonal_shift_config]
    checks: [removal]
    reason: *zonal
  - kind: state
    fields: [remote_network_config]
    checks: [removal]
    reason: &no_networks Two empty lists are how the API says that there are no remote networks. Theirs keeps them as a block, and plans its removal again.
  - kind: plan
    fields: [remote_network_config]
    message: the next plan
    checks: [removal]
    reason: *no_networks
  - kind: plan
    fields: [outpost_config]
    checks: [change, removal]
    reason: >-
      UpdateClusterConfig has no member for it. Theirs plans a new Outpost as an update and sends nothing. A block that
      the configuration leaves out is no ground for a replacement.
NodeGroup:
  - *tags_all
  - kind: request
    fields: [scaling_config]
    checks: [change, example]
    reason: The API takes any of the sizes in an update, and warns against setting desiredSize under an autoscaler. Ours sends those that change.
  - kind: state
    fields: [remote_access]
    checks: [create, removal]
    reason: &no_access An empty remote_access asks for nothing, and EKS returns none. Theirs replaces the group on every run.
  - kind: plan
    fields: [remote_access]
    checks: [create, removal]
    reason: *no_access
  - kind: plan
    fields: [launch_template]
    checks: [removal]
    reason: UpdateNodegroupVersion cannot take a template away. Theirs rolls the nodes on every run, and keeps the template.
  - kind: plan
    fields: [update_config.update_strategy]
    checks: [removal]
    reason: DEFAULT is what EKS does when there is no strategy, so dropping it changes nothing.
