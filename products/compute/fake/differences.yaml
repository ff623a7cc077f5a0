# Where these resources are meant to differ from HashiCorp's Google provider 7.33. Only verify --against reads this file.
# "The description" is Compute Engine's discovery document.
Instance:
  - kind: schema
    fields:
      - workload_identity_config
      - network_interface.alias_ipv6_range
      - network_interface.security_policy
      - network_interface.access_config.security_policy
      - network_interface.ipv6_access_config.security_policy
      - scheduling.host_error_timeout_seconds
      - scheduling.graceful_shutdown
      - scheduling.skip_guest_os_shutdown
      - scheduling.preemption_notice_duration
    message: only ours has it
    reason: The description of v1 has these fields.

  # What theirs refuses.
  - kind: error
    fields: [advanced_machine_features, boot_disk, confidential_instance_config, scheduling, shielded_instance_config]
    message: "only theirs fails: Missing required argument"
    reason: The description requires none of these blocks' fields, so an empty block means the defaults.
  - kind: error
    message: "resource.storagePool"
    reason: &pool The description lists the forms of storagePool. With a custom endpoint, theirs sends a host and no scheme, which is none of them.
  - kind: request
    fields: [boot_disk.initialize_params.storage_pool]
    message: storagePool in the body of POST
    reason: *pool
  - kind: error
    fields: [service_account]
    message: Scopes need a service account
    reason: &email InstancesSetServiceAccountRequest has an email and scopes. Ours sends "default" for no email, as both do in a create.
  - kind: request
    fields: [service_account]
    checks: [addition]
    message: 'setServiceAccount {"scopes":'
    reason: *email
  - kind: error
    fields: [network_interface.internal_ipv6_prefix_length]
    message: "only theirs fails: the provider crashed"
    reason: The description of NetworkInterface has the member, and theirs crashes when it changes.
  - kind: error
    checks: [create]
    message: nil pointer dereference
    reason: &no_key The description makes each member of CustomerEncryptionKey optional. Theirs crashes on an account with no key.
  - kind: request
    checks: [create]
    message: '"diskEncryptionKey":{"kmsKeyServiceAccount":'
    reason: *no_key
  - kind: request
    message: discardLocalSsd in the query of POST
    reason: &discard The description of instances.stop requires it of an instance that has local SSDs. Theirs leaves it out.
  - kind: error
    message: "Invalid value for field 'discardLocalSsd'"
    reason: *discard

  # Values that mean the same as none.
  - kind: request
    message: ours has false, theirs nothing
    reason: &false The description gives false as the default of each of these flags.
  - kind: request
    message: 'ours has {"enableDisplay":false}, theirs nothing'
    reason: *false
  - kind: request
    message: ours has nothing, theirs ""
    fields: [scheduling]
    reason: Empty text is none of the values that the description lists for these enums.
  - kind: request
    message: ours has nothing, theirs {}
    fields: [boot_disk.initialize_params, instance_encryption_key, metadata, params, tags]
    reason: The description makes these objects optional, and an empty one sets nothing.
  - kind: request
    message: theirs [null
    fields: [scheduling.node_affinities]
    reason: The description has no null item. An empty list, or none in a create, means no affinities.
  - kind: request
    message: 'theirs {"automaticRestart":true}'
    reason: The description gives true as the default.
  - kind: request
    message: ours has "PERSISTENT", theirs nothing
    reason: The description gives it as the default type of a disk.
  - kind: request
    fields: [description, tags, params.resource_manager_tags]
    checks: [removal]
    message: theirs nothing
    reason: The description has instances.update and setTags replace the whole value, so an empty one clears it as an absent one does.
  - kind: request
    message: fingerprint in the body of
    reason: >-
      The description asks for the fingerprint that was last read, and each sends that. The fake's hash covers the
      defaults that only one of them wrote out.
  - kind: request
    message: sizeGb in the body of POST
    reason: The description has a 64-bit integer, which is a string.
  - kind: request
    fields: [boot_disk.initialize_params.image, resource_policies]
    message: 'in the body of POST: ours has "projects/'
    reason: The description takes a URL or a path, with or without its project.
  - kind: request
    message: disks.index in the body of PUT
    reason: The description has it as an output, and ours sends it back as it was read.
  - kind: request
    fields: [attached_disk.source]
    message: deviceName
    reason: Unless a device name is written, the description has the server choose. Theirs gives a new disk the old one's.

  # Requests that change nothing.
  - kind: request
    fields: [desired_status]
    message: ours sends none
    reason: The description has instances.start for an instance that was stopped, and this one runs.
  - kind: request
    fields: [network_interface.alias_ip_range]
    checks: [change, removal, addition]
    reason: >-
      The description has updateNetworkInterface as a patch, which replaces the list. Only adding and removing together
      needs two requests, and theirs sends two for any change.

  # A move to another network.
  - kind: request
    fields: [network_interface.network, network_interface.subnetwork, network_interface.subnetwork_project]
    checks: [change, addition]
    reason: &move >-
      The description has a subnetwork belong to its network. Ours sends what is written and leaves the rest to the server.
      Theirs mixes in the old subnetwork or its project, and the interface does not end where it is configured.
  - kind: state
    fields: [network_interface.network, network_interface.subnetwork, network_interface.subnetwork_project, network_interface.network_ip]
    checks: [change, addition]
    reason: *move
  - kind: plan
    fields: [network_interface.network, network_interface.subnetwork_project]
    message: "the next plan: ours plans no change"
    reason: *move

  # Reads.
  - kind: request
    message: "only theirs makes: GET compute.googleapis.com/compute/v1/projects/demo/zones/us-central1-a"
    reason: &zone Theirs checks that the zone exists. The description has it in the address of instances.insert, which checks it too.
  - kind: request
    message: "only theirs makes: GET compute.googleapis.com/compute/v1/projects/tfv/zones/us-central1-a"
    checks: [create, addition, removal, change]
    reason: *zone
  - kind: request
    message: "only ours makes: GET compute.googleapis.com/compute/v1/projects/demo/regions/us-central1/subnetworks/"
    reason: >-
      The description wants a subnetwork's path. A bare name may be in the provider's project or the instance's, and
      ours looks which has it.
  - kind: request
    message: "only theirs makes: GET compute.googleapis.com/compute/v1/projects/debian-cloud/global/images/"
    reason: The description takes a family's path, and a public image with no date in its name is a family.

  # Removals.
  - kind: plan
    checks: [removal]
    message: theirs no change
    fields:
      - min_cpu_platform
      - guest_accelerator
      - service_account.email
      - shielded_instance_config
      - confidential_instance_config
      - boot_disk.initialize_params.labels
      - network_interface.stack_type
      - network_interface.access_config
      - scheduling
      - reservation_affinity
    reason: The description says what each is when it is unset. Ours returns to that when a value that it has applied is removed.
  - kind: plan
    checks: [removal]
    fields: [scheduling.provisioning_model]
    message: ours plans a replacement
    reason: The description gives STANDARD for an unset model, which a preemptible instance cannot become in place.
  - kind: plan
    checks: [create, removal, addition]
    fields: [network_performance_config, key_revocation_action_type, scheduling.instance_termination_action]
    message: ours plans no change
    reason: The value that comes or goes is the one that the description gives for none, so the instance would be the same.
  - kind: plan
    checks: [removal]
    fields: [desired_status, boot_disk.interface]
    message: ours plans no change, theirs an update
    reason: The description has no status or interface to go back to, so the instance stays as it is. Their update changes only state.
  - kind: plan
    fields: [params]
    message: ours plans an update, theirs a replacement
    reason: instances.update takes params, as theirs knows when only the tags are removed.
  - kind: plan
    checks: [import]
    message: ours plans an update, theirs a replacement
    fields:
      - attached_disk.force_attach
      - boot_disk.force_attach
      - boot_disk.disk_encryption_service_account
      - boot_disk.initialize_params
    reason: The description has these as inputs that an instance does not return, so an import cannot know them. Theirs replaces it.

  # Changes that theirs plans and never sends.
  - kind: plan
    fields: [boot_disk.interface, scratch_disk.interface, scratch_disk.device_name, confidential_instance_config]
    message: &held "their state, handed to our provider, with this step: it plans no change"
    reason: &fixed >-
      The description has no method that changes it. Theirs plans an update that does nothing, so in their state a
      difference may be an old one, and ours holds it back.
  - kind: request
    fields: [network_interface.ipv6_access_config, network_interface.internal_ipv6_prefix_length, scheduling.min_node_cpus]
    message: theirs none
    reason: &sent >-
      In the description, setScheduling takes minNodeCpus, and updateNetworkInterface takes a whole interface, though its
      summary names only ranges and networks. Theirs plans the change, sends nothing and plans it again.
  - kind: state
    fields: [network_interface.ipv6_access_config, scheduling.min_node_cpus]
    checks: [change, removal, addition]
    reason: *sent
  - kind: plan
    fields: [network_interface.ipv6_access_config, scheduling.min_node_cpus]
    message: "the next plan: ours plans no change, theirs an update"
    reason: *sent
  - kind: plan
    fields: [network_interface.ipv6_access_config, scheduling.min_node_cpus]
    message: *held
    reason: *sent

  # State.
  - kind: state
    fields: [boot_disk.guest_os_features]
    reason: &features >-
      The description has a disk take features from its image too. Ours keeps what was written. Theirs stores them all,
      and then replaces the instance on every run.
  - kind: plan
    fields: [boot_disk.guest_os_features]
    message: theirs a replacement
    reason: *features
  - kind: state
    fields: [boot_disk.initialize_params.snapshot]
    checks: [import]
    reason: The description of Disk returns sourceSnapshot, and theirs does not read it.
  - kind: state
    fields: [network_performance_config]
    checks: [import]
    message: '"total_egress_bandwidth_tier":"DEFAULT"'
    reason: The description has DEFAULT for an instance with no such setting, so ours imports no block.
  - kind: state
    fields: [network_interface.ipv6_access_type]
    reason: The description has it as an output, and theirs does not store it.
  - kind: state
    fields: [scheduling.instance_termination_action]
    message: ours has null, theirs "STOP"
    reason: The description has an action for each Spot instance, and the server chooses STOP. Theirs stores it, and then plans to remove it on every run.
  - kind: state
    fields: [boot_disk.interface, desired_status]
    checks: [import]
    reason: The description has these in a response, and an import has no configuration to say whether they are wanted.
  - kind: state
    fields: [boot_disk.initialize_params.resource_policies]
    reason: The description has them as an input of the create, so ours keeps what was written.
  - kind: state
    fields: [boot_disk.initialize_params.image]
    reason: The description says that a disk loses its sourceImage when the image is deleted, and a family moves on. Ours keeps what was written.
  - kind: plan
    fields: [instance_encryption_key]
    message: our state, handed to their provider
    reason: The description's CustomerEncryptionKey with no member names no key, so ours sends none. Theirs then misses the block in the response.
Reservation:
  - kind: schema
    fields: [enable_emergent_maintenance, params]
    message: only ours has it
    reason: The description of v1 has these fields.
  - kind: request
    message: "zone in the body of P"
    reason: The description needs it only for a reservation inside a commitment; the address has the zone.
  - kind: request
    message: ours has false, theirs nothing
    reason: The description gives false as the default.
  - kind: request
    fields: [specific_reservation.count, specific_reservation.instance_properties.local_ssds.disk_size_gb]
    message: ours has "
    reason: The description has 64-bit integers, which are strings.
  - kind: request
    message: reservationBlocks
    reason: The description has resourceStatus.reservationBlockCount, and ours lists the blocks only if that says that there are any.
  - kind: error
    message: Invalid value for projectId
    reason: &number Theirs asks Resource Manager for the number of an unset project_id. The description needs only the entry's key.
  - kind: request
    checks: [change, removal]
    message: theirs none
    reason: *number
  - kind: request
    fields: [specific_reservation.source_instance_template]
    message: sourceInstanceTemplate in the body of POST
    reason: The description takes a URL or a path.
  - kind: state
    fields: [zone]
    reason: Recorded responses have a link to the zone, which theirs stores. Ours keeps the name that was written.
  - kind: state
    fields: [share_settings]
    reason: The description and recorded responses have shareSettings, and theirs does not read it.
  - kind: plan
    checks: [import]
    fields: [share_settings]
    reason: Recorded responses have shareSettings. Theirs does not read them, so it replaces an imported reservation that has them.
  - kind: plan
    fields: [specific_reservation.source_instance_template]
    message: *held
    reason: *fixed
  - kind: plan
    checks: [removal]
    message: theirs no change
    fields: [specific_reservation.instance_properties.min_cpu_platform, share_settings.share_type, reservation_sharing_policy, delete_at_time]
    reason: The description says what each is when it is unset. Ours returns to that when a value that it has applied is removed.
