# yaml-language-server: $schema=../../docs/tfloom.schema.json
name: Instance
description: |
  A virtual machine. Most settings change in place. Some can change only while the machine is
  stopped: set `allow_stopping_for_update` to let Terraform stop it and start it again.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/instances
  guides:
    Instances: https://cloud.google.com/compute/docs/instances
base_url: projects/{{project}}/zones/{{zone}}/instances
has_self_link: true
immutable: true
send_zeros: true
idempotency_token: ?requestId
schema_version: 6
data_source: true
timeouts:
  insert_minutes: 20
  update_minutes: 20
  delete_minutes: 20
custom_code:
  encoder: CompleteInstance
  decoder: TypeDisks
  pre_create: PrepareInsert
  post_create: AfterInsert
  pre_read: ReadWhole
  post_fetch: ReadBootDisk
  post_update: SuspendAgain
  post_import: ImportStatus
custom_diff:
  - only_grows("boot_disk.initialize_params.size")
  # HashiCorp's provider never changes these, so its users' configurations may differ from the machine.
  - only_if_edited("boot_disk.interface")
  - only_if_edited("scratch_disk.interface")
  - only_if_edited("scratch_disk.device_name")
  - only_if_edited("confidential_instance_config.confidential_instance_type")
  - only_if_edited("confidential_instance_config.enable_confidential_compute")
  - only_if_edited("scheduling.min_node_cpus")
  - only_if_edited("network_interface.ipv6_access_config")
  - only_if_edited("network_interface.ipv6_access_config.network_tier")
  - only_if_edited("network_interface.ipv6_access_config.public_ptr_domain_name")
  - KeepNamesake
  - CheckInstance
  - CheckSubnetworkProject
  - CheckImportedKeys
samples:
  - name: instance_basic
    primary_resource_id: web
    steps:
      - {name: instance_basic, resource_id_vars: {name: web}}
  - name: instance_spot
    primary_resource_id: batch
    steps:
      - {name: instance_spot, resource_id_vars: {name: batch}}
  - name: instance_reserved
    primary_resource_id: database
    steps:
      - {name: instance_reserved, resource_id_vars: {name: database}}

pause:
  stop: stop
  start: start
  unless:
    current_status: TERMINATED
  allowed_by: allow_stopping_for_update
  stay_stopped:
    when:
      desired_status: TERMINATED

# The calls that may need a stopped machine come last and together, so that it is down only briefly.
update_calls:
  - name: set_deletion_protection
    url: /setDeletionProtection
  - name: set_labels
    url: /setLabels
    fingerprint: labelFingerprint
  - name: set_metadata
    url: /setMetadata
    fingerprint: fingerprint
    fingerprint_from: metadata.fingerprint
  - name: set_tags
    url: /setTags
    fingerprint: fingerprint
    fingerprint_from: tags.fingerprint
  - name: remove_resource_policies
    url: /removeResourcePolicies
    pre_request: RemovePolicy
  - name: add_resource_policies
    url: /addResourcePolicies
    pre_request: AddPolicy
  - name: set_disk_auto_delete
    url: /setDiskAutoDelete?deviceName={{parent.device_name}}
  # A boot disk is named after its instance unless it is older or regional; the hook sees to those.
  - name: resize_boot_disk
    url: projects/{{project}}/zones/{{zone}}/disks/{{name}}/resize
    pre_request: AddressBootDisk
  - name: set_boot_disk_labels
    url: projects/{{project}}/zones/{{zone}}/disks/{{name}}/setLabels
    pre_request: AddressBootDisk
  - name: detach_disk
    url: /detachDisk?deviceName={{item.device_name}}
    pre_request: DetachDisk
  - name: attach_disk
    url: /attachDisk
    pre_request: AttachDisk
  - name: delete_access_config
    url: /deleteAccessConfig?networkInterface={{parent.name}}
    pre_request: NameAccessConfig
  - name: add_access_config
    url: /addAccessConfig?networkInterface={{parent.name}}
    pre_request: CompleteAccessConfig
  - name: set_security_policy
    url: /setSecurityPolicy
    body:
      networkInterfaces: ["{{parent.name}}"]
  - name: trim_interface
    url: /updateNetworkInterface?networkInterface={{parent.name}}
    verb: PATCH
    fingerprint: fingerprint
  - name: stop
    url: /stop
    pre_request: Halt
  # A machine type may need another maintenance policy, so scheduling comes before it.
  - name: set_scheduling
    url: /setScheduling
    pre_request: ClearHostErrorTimeout
  - name: update_interface
    url: /updateNetworkInterface?networkInterface={{parent.name}}
    verb: PATCH
    fingerprint: fingerprint
    pre_request: CompleteInterface
  - name: release_cpu_platform
    url: /setMinCpuPlatform
    body:
      minCpuPlatform: Automatic
    pre_request: ReleasePlatform
    paused: true
  - name: set_machine_type
    url: /setMachineType
    paused: true
  - name: set_min_cpu_platform
    url: /setMinCpuPlatform
    pre_request: SetPlatform
    paused: true
  - name: set_service_account
    url: /setServiceAccount
    pre_request: CompleteAccount
    paused: true
  - name: update_display
    url: /updateDisplayDevice
    verb: PATCH
    paused: true
  - name: update_shielded_config
    url: /updateShieldedInstanceConfig
    verb: PATCH
    paused: true
  # A sole-tenant node takes only some machine types, so with one, scheduling comes after the type.
  - name: set_tenancy
    url: /setScheduling
    pre_request: ClearHostErrorTimeout
  - name: put_instance
    verb: PUT
    from_current: true
    pre_request: TrimPut
  - name: start
    url: /start
    pre_request: ChooseStart
  - name: suspend
    url: /suspend
    pre_request: Halt

parameters:
  - name: zone
    type: String
    description: "The zone to run in. Default: the provider's."
    url_param_only: true
    provider_default: [zone]
    diff_suppress_func: same_last_segment

virtual_fields:
  - name: allow_stopping_for_update
    type: Boolean
    description: Lets Terraform stop a running instance for a change that needs it, and start it again.

properties:
  - name: name
    type: String
    description: The instance's name, unique in its zone.
    required: true
    validation:
      function: is_dns_label
  - name: machineType
    type: String
    description: The machine type, such as `e2-small` or `custom-4-8192`.
    required: true
    link: projects/{{project}}/zones/{{zone}}/machineTypes
    custom_flatten: last_segment
    diff_suppress_func: SameMachineType
    update:
      call: set_machine_type
  - name: description
    type: String
    description: Free text about the instance.
    update:
      call: put_instance
  - name: hostname
    type: String
    description: A fully qualified host name. Left unset, one under `.internal`.

  - include: boot_disk
  - name: scratchDisk
    api_name: disks
    type: Array
    description: Local SSDs, whose data lasts only while the instance runs. Some machine types come with their own, and need no block.
    diff_suppress_func: IncludedSSDs
    select:
      type: SCRATCH
    item_type:
      type: NestedObject
      properties:
        - name: interface
          type: Enum
          description: The bus that the disk is on.
          enum_values: [SCSI, NVME]
          required: true
        - name: deviceName
          type: String
          description: The name under which the guest sees the disk.
          default_from_api: true
        - name: size
          api_name: diskSizeGb
          type: Integer
          description: The size in GB.
          default_value: 375
          server_default: 375
          codec: int64
          validation:
            function: int_at_least(375)
  - name: attachedDisk
    api_name: disks
    type: Array
    description: Existing disks to attach. Changing a block detaches its disk and attaches it again.
    select:
      boot: false
      type: PERSISTENT
    keyed_by: [source]
    update:
      - call: detach_disk
        send: removed
        each: true
      - call: attach_disk
        as: .
        send: added
        each: true
    item_type:
      type: NestedObject
      properties:
        - name: source
          type: String
          description: The name, path or URL of the disk.
          required: true
          link: projects/{{project}}/zones/{{zone}}/disks
          custom_flatten: link_v1
          diff_suppress_func: same_link_or_name
        - name: deviceName
          type: String
          description: The name under which the guest sees the disk, in `/dev/disk/by-id/google-*`.
          default_from_api: true
        - name: mode
          type: Enum
          description: Whether the instance may write to the disk.
          enum_values: [READ_WRITE, READ_ONLY]
          default_value: READ_WRITE
          server_default: READ_WRITE
        - name: forceAttach
          type: Boolean
          description: Attaches a regional disk even if another instance has it.
          default_value: false
          immutable: true
          ignore_read: true
        - include: disk_key

  - include: network_interface
  - name: canIpForward
    type: Boolean
    description: Lets the instance send and receive packets for addresses other than its own.
    default_value: false
    update:
      call: put_instance
  - name: networkPerformanceConfig
    type: NestedObject
    description: Network speed.
    server_default:
      total_egress_bandwidth_tier: DEFAULT
    properties:
      - name: totalEgressBandwidthTier
        type: Enum
        description: The tier of outgoing bandwidth. `TIER_1` needs a `GVNIC` interface.
        enum_values: [DEFAULT, TIER_1]
        required: true
  - name: tags
    api_name: tags.items
    type: Array
    description: Network tags, by which firewall rules and routes pick instances.
    is_set: true
    item_type:
      type: String
    update:
      call: set_tags
      as: items

  - name: labels
    type: KeyValueLabels
    description: The instance's labels. Labels that others set are left alone.
    update:
      call: set_labels
  - name: metadata
    api_name: metadata.items
    type: KeyValuePairs
    description: Keys and values that the guest can read, such as `ssh-keys` or `startup-script`.
    codec: key_value_items
    update:
      call: set_metadata
      as: items
  - name: metadataStartupScript
    type: String
    description: A script that runs at each start. Setting it here, not in `metadata`, gives each new version a new instance.
    entry_of:
      field: metadata
      key: startup-script
  - name: params
    type: NestedObject
    description: Settings that the API takes and never returns.
    ignore_read: true
    properties:
      - name: resourceManagerTags
        type: KeyValuePairs
        description: Resource Manager tags to bind to the instance, as `tagKeys/ID` to `tagValues/ID`.
        ignore_read: true
        update:
          call: put_instance
          as: params.resourceManagerTags

  - include: scheduling
  - name: reservationAffinity
    type: NestedObject
    description: The reservations that the instance may use.
    default_from_api: true
    clear_on_removal: true
    server_default:
      type: ANY_RESERVATION
    properties:
      - name: type
        api_name: consumeReservationType
        type: Enum
        description: Whether to use any reservation that matches, a named one, or none.
        required: true
        exact_version: ga
        enum_values: [ANY_RESERVATION, SPECIFIC_RESERVATION, NO_RESERVATION]
      - name: type
        api_name: consumeReservationType
        type: Enum
        description: Whether to use any reservation that matches, a named one, or none, and what to try next.
        required: true
        exact_version: beta
        enum_values:
          - ANY_RESERVATION
          - SPECIFIC_RESERVATION
          - NO_RESERVATION
          - ANY_RESERVATION_THEN_FAIL
          - SPECIFIC_THEN_ANY_RESERVATION
          - SPECIFIC_THEN_NO_RESERVATION
      - name: specificReservation
        api_name: .
        type: NestedObject
        description: Names the reservation, for a specific `type`.
        properties:
          - name: key
            type: String
            description: "`compute.googleapis.com/reservation-name`, to pick by name."
            required: true
          - name: values
            type: Array
            description: The reservation's name, or `projects/PROJECT/reservations/NAME` for a shared one.
            required: true
            item_type:
              type: String
  - name: resourcePolicies
    type: Array
    description: The name, path or URL of a schedule or placement policy.
    max_size: 1
    link: projects/{{project}}/regions/{{region}}/resourcePolicies
    item_type:
      type: String
    update:
      - call: remove_resource_policies
        send: removed
      - call: add_resource_policies
        send: added

  - name: minCpuPlatform
    type: String
    description: The oldest kind of processor to run on, such as `Intel Ice Lake`.
    default_from_api: true
    clear_on_removal: true
    server_default: Automatic
    custom_flatten: EmptyIfAbsent
    diff_suppress_func: ignore_case
    update:
      - call: release_cpu_platform
        send: nothing
      - call: set_min_cpu_platform
  - name: guestAccelerator
    api_name: guestAccelerators
    type: Array
    description: GPUs to attach. Some machine types come with their own.
    default_from_api: true
    clear_on_removal: true
    omit_if_zero: count
    item_type:
      type: NestedObject
      properties:
        - name: type
          api_name: acceleratorType
          type: String
          description: The kind of GPU, such as `nvidia-tesla-t4`.
          required: true
          link: projects/{{project}}/zones/{{zone}}/acceleratorTypes
        - name: count
          api_name: acceleratorCount
          type: Integer
          description: How many.
          required: true
  - name: advancedMachineFeatures
    type: NestedObject
    description: Settings of the virtual processor and firmware.
    update:
      call: put_instance
      paused: true
    properties:
      - name: enableNestedVirtualization
        type: Boolean
        description: Lets the guest run virtual machines.
      - name: threadsPerCore
        type: Integer
        description: Threads on each physical core; 1 turns multithreading off. Left unset, as many as the processor has.
        custom_expand: zero_is_unset
      - name: visibleCoreCount
        type: Integer
        description: The physical cores that the guest sees. Left unset, all of the machine type's.
        custom_expand: zero_is_unset
      - name: turboMode
        type: Enum
        description: Runs every core at its highest shared frequency.
        enum_values: [ALL_CORE_MAX]
      - name: performanceMonitoringUnit
        type: Enum
        description: The hardware counters that the guest can read.
        enum_values: [STANDARD, ENHANCED, ARCHITECTURAL]
        server_default: STANDARD
      - name: enableUefiNetworking
        type: Boolean
        description: Lets the firmware use the network before the system starts.
        immutable: true
  - name: enableDisplay
    api_name: displayDevice.enableDisplay
    type: Boolean
    description: Adds a virtual display.
    update:
      call: update_display
      as: enableDisplay

  - name: serviceAccount
    api_name: serviceAccounts
    type: NestedObject
    description: The identity that programs on the instance act as. With no block, or with no `email` and no scopes, it has none.
    in_list: true
    update:
      call: set_service_account
      as: .
    properties:
      - name: email
        type: String
        description: The account's address. Left unset or `default`, the project's Compute Engine account.
        default_from_api: true
        clear_on_removal: true
        diff_suppress_func: SameAccount
      - name: scopes
        type: Array
        description: The OAuth scopes of its tokens, as URLs or as gcloud's short names, such as `cloud-platform`.
        required: true
        is_set: true
        custom_expand: ExpandScopes
        state_func: ScopeURL
        item_type:
          type: String
  - name: workloadIdentityConfig
    type: NestedObject
    description: A managed workload identity for the instance.
    properties:
      - name: identity
        type: String
        description: The identity's SPIFFE id.
      - name: identityCertificateEnabled
        type: Boolean
        description: Issues the instance a certificate for it.
  - name: shieldedInstanceConfig
    type: NestedObject
    description: Checks on how the instance starts. The image must support Shielded VM.
    default_from_api: true
    clear_on_removal: true
    update:
      call: update_shielded_config
      as: .
    properties:
      - name: enableSecureBoot
        type: Boolean
        description: Starts only signed firmware and kernels.
        default_value: false
      - name: enableVtpm
        type: Boolean
        description: Adds a virtual trusted platform module.
        default_value: true
      - name: enableIntegrityMonitoring
        type: Boolean
        description: Compares each start with a baseline.
        default_value: true
  - name: confidentialInstanceConfig
    type: NestedObject
    description: Encrypts the instance's memory.
    default_from_api: true
    clear_on_removal: true
    properties:
      - name: confidentialInstanceType
        type: Enum
        description: The technology to use.
        enum_values: [SEV, SEV_SNP, TDX, CCA, BMSAI]
        server_default: SEV
      - name: enableConfidentialCompute
        type: Boolean
        description: Turns encryption on, with `SEV` unless another type is named.
        default_from_api: true
        clear_on_removal: true
  - name: instanceEncryptionKey
    type: NestedObject
    description: Encrypts what is saved when the instance is suspended.
    properties:
      - name: kmsKeySelfLink
        api_name: kmsKeyName
        type: String
        description: A Cloud KMS key.
        default_from_api: true
        state_func: KeyName
        custom_expand: KeyNames
        custom_flatten: KeyNames
      - name: kmsKeyServiceAccount
        type: String
        description: The service account that uses the key.
      - name: sha256
        type: String
        description: The SHA-256 hash of the key, in base64.
        output: true
  - name: keyRevocationActionType
    type: Enum
    description: What happens to the instance when the Cloud KMS key of one of its disks is revoked.
    enum_values: [STOP, NONE]
    server_default: NONE
  - name: eraseWindowsVssSignature
    type: Boolean
    description: Wipes the Windows shadow copy signature from disks that are restored from snapshots or machine images.
    default_value: false
    ignore_read: true
    min_version: beta

  - name: deletionProtection
    type: Boolean
    description: Refuses to delete or replace the instance.
    default_value: false
    prevents_delete: true
    update:
      call: set_deletion_protection
      as: ?deletionProtection
  - name: desiredStatus
    api_name: status
    type: Enum
    description: Keeps the instance running, stopped or suspended. Left unset, others may start and stop it.
    enum_values: [RUNNING, TERMINATED, SUSPENDED]
    custom_flatten: StatusIfDesired
    diff_suppress_func: any_value_for("")
    ignore_write: true
    update:
      - call: stop
        send: nothing
        after_create: true
        when:
          desired_status: TERMINATED
      - call: start
        send: nothing
        when:
          desired_status: RUNNING|SUSPENDED
      - call: suspend
        send: nothing
        after_create: true
        when:
          desired_status: SUSPENDED

  - name: currentStatus
    api_name: status
    type: String
    description: What the instance is doing, such as `RUNNING` or `TERMINATED`.
    output: true
    changes_with: [desired_status]
  - name: cpuPlatform
    type: String
    description: The kind of processor that the instance runs on.
    output: true
    changes_with: [machine_type, min_cpu_platform, desired_status]
  - name: instanceId
    api_name: id
    type: String
    description: The number that the server gave the instance.
    output: true
  - name: creationTimestamp
    type: Time
    description: When the instance was made.
    output: true
  - name: labelFingerprint
    type: String
    description: A hash of the labels.
    output: true
    changes_with: [effective_labels]
  - name: metadataFingerprint
    api_name: metadata.fingerprint
    type: String
    description: A hash of the metadata.
    output: true
    changes_with: [metadata]
  - name: tagsFingerprint
    api_name: tags.fingerprint
    type: String
    description: A hash of the network tags.
    output: true
    changes_with: [tags]
