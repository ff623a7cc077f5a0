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
    message: "only theirs fails: Missing required argument"
    reason: The description requires none of these fields, so an empty block means the defaults.

  # Values that mean the same as none.
  - kind: request
    message: ours has false, theirs nothing
    reason: The description gives false as the default of each of these flags.
  - kind: request
    message: ours has nothing, theirs ""
    fields: [scheduling]
    reason: Empty text is none of the values that the description lists for these enums.
  - kind: request
    message: ours has nothing, theirs {}
    reason: The description makes these objects optional, and an empty one sets nothing.
  - kind: request
    message: theirs [null]
    fields: [scheduling.node_affinities]
    reason: The description has no null item. An empty list, or none in a create, means no affinities.
  - kind: request
    message: 'theirs {"automaticRestart":true}'
    reason: The description gives true as the default.
  - kind: request
    message: 'displayDevice in the body of POST: ours has {"enableDisplay":false}'
    reason: An instance has no display unless it is enabled.
  - kind: request
    message: ours has "PERSISTENT", theirs nothing
    reason: The description gives it as the default type of a disk.
  - kind: request
    fields: [description, tags, params.resource_manager_tags]
    checks: [removal]
    message: theirs nothing
    reason: The call replaces the whole value, so an empty one clears it as an absent one does.
  - kind: request
    message: fingerprint in the body of
    reason: Each sends the fingerprint that it has just read. The fake's hash covers the defaults that only one of them wrote out.
  - kind: request
    message: sizeGb in the body of POST
    reason: The description has a 64-bit integer, which is a string.
  - kind: request
    fields: [boot_disk.initialize_params.image]
    reason: The description takes a path with or without its project.

  # Reads.
  - kind: request
    message: "only theirs makes: GET compute.googleapis.com/compute/v1/projects/demo/zones/us-central1-a"
    reason: Theirs checks that the zone exists, which the create does too.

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
      - scheduling.on_host_maintenance
      - scheduling.provisioning_model
      - reservation_affinity
    reason: The description says what each is when it is unset. Ours returns to that when a value that it has applied is removed.
  - kind: plan
    checks: [removal]
    fields: [network_performance_config, key_revocation_action_type]
    message: ours plans no change, theirs a replacement
    reason: The value that is removed is the description's default, so the instance would be the same.
  - kind: plan
    fields: [params]
    message: ours plans an update, theirs a replacement
    reason: instances.update takes params, as theirs knows when only the tags are removed.

  # Changes that theirs plans and never sends.
  - kind: plan
    fields: [boot_disk.interface, scratch_disk.interface, scratch_disk.device_name, confidential_instance_config]
    message: a replacement
    reason: No method changes these. Theirs plans an update that does nothing; ours replaces the instance if the difference is known to be an edit.

  # State.
  - kind: state
    fields: [boot_disk.initialize_params.image]
    reason: The description says that a disk loses its sourceImage when the image is deleted, and a family moves on. Ours keeps what was written.
  - kind: state
    checks: [import]
    fields: [terraform_labels]
    reason: The label is on the instance, and ours tracks it after an import as after a create.
  - kind: plan
    checks: [import]
    message: ours plans no change, theirs an update
    reason: Theirs plans to store labels that the instance has already.
Reservation:
  - kind: schema
    fields: [enable_emergent_maintenance, params]
    message: only ours has it
    reason: The description of v1 has these fields.
  - kind: schema
    message: "id: ours is an optional string"
    reason: The SDK adds it so. It holds the same path.
  - kind: request
    message: zone in the body of POST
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
    reason: Ours lists the blocks only if resourceStatus.reservationBlockCount says that there are any.
  - kind: state
    fields: [zone]
    reason: Ours keeps the name that was written, and theirs the server's link to the same zone.
  - kind: state
    fields: [share_settings]
    reason: The API returns shareSettings, and theirs does not read it.
  - kind: plan
    checks: [import]
    fields: [share_settings]
    reason: Theirs does not read shareSettings, so it replaces an imported reservation that has them.
  - kind: plan
    fields: [specific_reservation.source_instance_template]
    message: a replacement
    reason: No method changes it. Theirs plans an update that does nothing; ours replaces the reservation if the difference is known to be an edit.
  - kind: plan
    checks: [removal]
    message: theirs no change
    fields: [specific_reservation.instance_properties.min_cpu_platform]
    reason: The description says what each is when it is unset. Ours returns to that when a value that it has applied is removed.
