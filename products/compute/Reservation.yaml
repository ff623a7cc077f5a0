# yaml-language-server: $schema=../../docs/tfloom.schema.json
name: Reservation
description: |
  Holds machines of one shape in a zone, so that they are there when instances or node pools need
  them. They are paid for whether or not they are used.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/reservations
  guides:
    Reservations: https://cloud.google.com/compute/docs/instances/reservations-overview
base_url: projects/{{project}}/zones/{{zone}}/reservations
has_self_link: true
immutable: true
send_zeros: true
idempotency_token: ?requestId
data_source: true
timeouts:
  insert_minutes: 20
  update_minutes: 20
  delete_minutes: 20
custom_code:
  post_create: keep_additions
  post_fetch: ReadReservation
custom_diff:
  # HashiCorp's provider never changes this, so its users' configurations may differ from the reservation.
  - only_if_edited("specific_reservation.source_instance_template")
  - KeepSharing
  - CheckReservation
samples:
  - name: reservation_basic
    primary_resource_id: spare
    steps:
      - {name: reservation_basic, resource_id_vars: {name: spare}}
  - name: reservation_shared
    primary_resource_id: gpus
    steps:
      - {name: reservation_shared, resource_id_vars: {name: gpus}}

update_calls:
  - name: resize
    url: /resize
  - name: share
    verb: PATCH
    body:
      name: "{{name}}"
      shareSettings:
        shareType: SPECIFIC_PROJECTS
    pre_request: SharePaths

parameters:
  - name: zone
    type: String
    description: The zone to hold the machines in.
    required: true
    url_param_only: true
    diff_suppress_func: same_last_segment

virtual_fields:
  - name: block_names
    type: Array
    description: The blocks of machines that a dense reservation is made of.
    output: true
    item_type:
      type: String

properties:
  - name: name
    type: String
    description: The reservation's name, unique in its zone.
    required: true
    validation:
      function: is_dns_label
  - name: description
    type: String
    description: Free text about the reservation.
  - name: specificReservationRequired
    type: Boolean
    description: Keeps the machines for instances that name the reservation. Otherwise any instance that matches may use them.
    default_value: false
  - name: specificReservation
    type: NestedObject
    description: The machines to hold.
    required: true
    properties:
      - name: count
        type: Integer
        description: How many.
        required: true
        codec: int64
        validation:
          function: int_at_least(1)
        update:
          call: resize
          as: specificSkuCount
      - name: assuredCount
        type: Integer
        description: How many of them are set aside now.
        output: true
        changes_with: [count]
      - name: inUseCount
        type: Integer
        description: How many of them instances are using.
        output: true
      - name: sourceInstanceTemplate
        type: String
        description: The name, path or URL of an instance template to take their shape from.
        link: projects/{{project}}/global/instanceTemplates
        exactly_one_of: [./source_instance_template, ./instance_properties]
      - name: instanceProperties
        type: NestedObject
        description: Their shape.
        default_from_api: true
        exactly_one_of: [./source_instance_template, ./instance_properties]
        properties:
          - name: machineType
            type: String
            description: The machine type's name, such as `n2-standard-4`.
            required: true
            diff_suppress_func: SameMachineType
          - name: minCpuPlatform
            type: String
            description: The oldest kind of processor, such as `Intel Ice Lake`.
            default_from_api: true
            clear_on_removal: true
            diff_suppress_func: ignore_case
          - name: guestAccelerators
            type: Array
            description: The GPUs of each machine.
            unordered_list: true
            diff_suppress_func: IncludedGPUs
            item_type:
              type: NestedObject
              properties:
                - name: acceleratorType
                  type: String
                  description: The kind of GPU, such as `nvidia-tesla-t4`.
                  required: true
                  diff_suppress_func: same_last_segment
                - name: acceleratorCount
                  type: Integer
                  description: How many.
                  required: true
          - name: localSsds
            type: Array
            description: The local SSDs of each machine.
            unordered_list: true
            diff_suppress_func: IncludedSSDs
            item_type:
              type: NestedObject
              properties:
                - name: diskSizeGb
                  type: Integer
                  description: The size in GB.
                  required: true
                  codec: int64
                - name: interface
                  type: Enum
                  description: The bus that the disk is on.
                  enum_values: [SCSI, NVME]
                  default_value: SCSI
                  server_default: SCSI
          - name: maintenanceInterval
            type: Enum
            description: How planned work on the hosts is spread over time.
            enum_values: [AS_NEEDED, PERIODIC, RECURRENT]
            min_version: beta
          - name: locationHint
            type: String
            description: An opaque value by which Google's tools place the machines near others.
            output: true

  - name: shareSettings
    type: NestedObject
    description: The other projects that may use the machines.
    default_from_api: true
    clear_on_removal: true
    properties:
      - name: shareType
        type: Enum
        description: Whether the reservation is for its own project, or for those listed too.
        enum_values: [LOCAL, SPECIFIC_PROJECTS]
        default_from_api: true
        clear_on_removal: true
        server_default: LOCAL
      - name: projectMap
        type: Map
        description: A block for each project, whose `id` is the project's id or number.
        key_name: id
        update:
          call: share
          as: shareSettings.projectMap
        value_type:
          type: NestedObject
          properties:
            - name: projectId
              type: String
              description: The same as `id`, which it is if left unset.
              diff_suppress_func: SameSharedProject
      - name: projects
        type: Array
        description: The projects' ids or numbers, as another way to write `project_map`.
        min_version: beta
        unordered_list: true
        item_type:
          type: String
        update:
          call: share
          as: shareSettings.projects
  - name: reservationSharingPolicy
    type: NestedObject
    description: Whether Google's managed services may use the machines.
    default_from_api: true
    clear_on_removal: true
    properties:
      - name: serviceShareType
        type: Enum
        description: Lets all of them use the machines, or none.
        enum_values: [ALLOW_ALL, DISALLOW_ALL]
        default_from_api: true
        clear_on_removal: true
        server_default: DISALLOW_ALL

  - name: deleteAtTime
    type: Time
    description: When the server deletes the reservation, in RFC 3339 form.
    default_from_api: true
    clear_on_removal: true
    conflicts: [delete_after_duration]
    diff_suppress_func: same_time
  - name: deleteAfterDuration
    type: NestedObject
    description: How long after its creation the server deletes the reservation.
    ignore_read: true
    conflicts: [delete_at_time]
    properties:
      - name: seconds
        type: String
        description: Whole seconds.
        validation:
          regex: ^[0-9]*$
      - name: nanos
        type: Integer
        description: Nanoseconds on top of `seconds`.
  - name: enableEmergentMaintenance
    type: Boolean
    description: Gives more notice of urgent repairs to the hosts.
    ignore_read: true
  - name: params
    type: NestedObject
    description: Settings that the API takes and never returns.
    ignore_read: true
    properties:
      - name: resourceManagerTags
        type: KeyValuePairs
        description: Resource Manager tags to bind to the reservation, as `tagKeys/ID` to `tagValues/ID`.

  - name: status
    type: String
    description: The reservation's state, such as `READY`.
    output: true
  - name: creationTimestamp
    type: Time
    description: When the reservation was made.
    output: true
  - name: commitment
    type: String
    description: The commitment that the reservation is part of.
    output: true
  - name: linkedCommitments
    type: Array
    description: Every commitment that the reservation is tied to.
    output: true
    item_type:
      type: String
  - name: satisfiesPzs
    type: Boolean
    description: Reserved by Google for later use.
    output: true
  - name: kind
    type: String
    description: Always `compute#reservation`.
    output: true
  - name: reservationBlockCount
    api_name: resourceStatus.reservationBlockCount
    type: Integer
    description: The same as `resource_status.reservation_block_count`.
    output: true
  - include: reservation_status
