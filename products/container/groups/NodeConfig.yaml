# yaml-language-server: $schema=../../../docs/tfloom.schema.json
# The settings of a pool's nodes. A resource that includes this group declares four update calls:
#   update_pool     one request for each change
#   update_image    the image, which goes through the cluster's own update
#   update_machine  the machine and its disks together, since they depend on one another
#   finish_pool     one request for each change that needs the others to have been made
name: nodeConfig
api_name: config
type: NestedObject
description: The machines that the nodes run on, and the software on them.
default_from_api: true
clear_on_removal: true
properties:
  - name: machineType
    type: String
    description: The Compute Engine machine type. GKE's default is `e2-medium`.
    default_from_api: true
    update: {call: update_machine}
  - name: minCpuPlatform
    type: String
    description: The oldest CPU platform that a node may get, such as `Intel Skylake`.
    default_from_api: true
  - name: diskSizeGb
    type: Integer
    description: The boot disk's size in GB. GKE's default is 100. Another name for `boot_disk.size_gb`.
    default_from_api: true
    validation: {function: int_at_least(10)}
    changes_with: [boot_disk.size_gb]
    update: {call: update_machine, as_text: true}
  - name: diskType
    type: String
    description: The boot disk's type, such as `pd-balanced`. Another name for `boot_disk.disk_type`.
    default_from_api: true
    changes_with: [boot_disk.disk_type]
    update: {call: update_machine}
  - name: bootDisk
    type: NestedObject
    description: The boot disk of each node.
    default_from_api: true
    changes_with: [disk_size_gb, disk_type]
    update: {call: update_machine}
    properties:
      - name: diskType
        type: String
        description: The disk's type, such as `pd-balanced` or `hyperdisk-balanced`.
        default_from_api: true
        changes_with: [node_config.disk_type]
      - name: sizeGb
        type: Integer
        description: The disk's size in GB.
        default_from_api: true
        codec: int64
        validation: {function: int_at_least(10)}
        changes_with: [disk_size_gb]
      - name: provisionedIops
        type: Integer
        description: I/O operations per second, for a Hyperdisk.
        default_from_api: true
        codec: int64
        nullable: true
        changes_with: [disk_type, node_config.disk_type]
      - name: provisionedThroughput
        type: Integer
        description: Throughput in MiB per second, for a Hyperdisk.
        default_from_api: true
        codec: int64
        nullable: true
        changes_with: [disk_type, node_config.disk_type]
  - name: bootDiskKmsKey
    type: String
    description: |
      The Cloud KMS key that encrypts the boot disks, as
      `projects/P/locations/L/keyRings/R/cryptoKeys/K`.
    diff_suppress_func: same_relative_path
  - name: storagePools
    type: Array
    description: The storage pools that boot disks are made in.
    unordered_list: true
    diff_suppress_func: same_relative_path
    update: {call: update_machine, cannot_clear: true}
    item_type:
      type: String
  - name: enableConfidentialStorage
    type: Boolean
    description: Puts Hyperdisk boot disks in confidential mode.
  - name: secondaryBootDisks
    type: Array
    description: More disks to attach to each node, made from images that hold preloaded data.
    max_size: 127
    keyed_by: [disk_image]
    item_type:
      type: NestedObject
      properties:
        - name: diskImage
          type: String
          description: The image that the disk is made from.
          required: true
          diff_suppress_func: same_link_or_name
        - name: mode
          type: Enum
          description: Set to `CONTAINER_IMAGE_CACHE` if the disk holds container images.
          enum_values: [MODE_UNSPECIFIED, CONTAINER_IMAGE_CACHE]
          server_default: MODE_UNSPECIFIED
  - name: localSsdCount
    type: Integer
    description: How many SCSI local SSDs each node gets.
    default_from_api: true
  - name: localSsdEncryptionMode
    type: Enum
    description: How the local SSDs are encrypted.
    enum_values: [STANDARD_ENCRYPTION, EPHEMERAL_KEY_ENCRYPTION]
  - name: ephemeralStorageConfig
    type: NestedObject
    description: |
      Backs ephemeral storage with local SSDs. The older form of `ephemeral_storage_local_ssd_config`.
    min_version: beta
    properties:
      - name: localSsdCount
        type: Integer
        description: |
          How many local SSDs back it. 0 takes those that come with the machine type, if it has any.
        required: true
        diff_suppress_func: BundledSSDs
  - name: ephemeralStorageLocalSsdConfig
    type: NestedObject
    description: |
      Backs ephemeral storage with NVMe local SSDs. GKE fills this in for machine types that come with
      such disks.
    default_from_api: true
    clear_on_removal: true
    properties:
      - name: localSsdCount
        type: Integer
        description: How many local SSDs back it. 0 takes those that come with the machine type.
        required: true
        diff_suppress_func: BundledSSDs
      - name: dataCacheCount
        type: Integer
        description: How many local SSDs serve as GKE Data Cache.
  - name: localNvmeSsdBlockConfig
    type: NestedObject
    description: Gives each node NVMe local SSDs as raw block devices.
    properties:
      - name: localSsdCount
        type: Integer
        description: How many such disks each node gets. 0 takes those that come with the machine type.
        required: true
        diff_suppress_func: BundledSSDs
  - name: guestAccelerator
    api_name: accelerators
    type: Array
    description: The GPUs of each node. GKE fills this in for machine types that come with GPUs.
    default_from_api: true
    clear_on_removal: true
    keyed_by: [type]
    omit_if_zero: count
    changes_with: [machine_type]
    update: {call: update_machine, cannot_clear: true}
    item_type:
      type: NestedObject
      properties:
        - name: type
          api_name: acceleratorType
          type: String
          description: The kind of GPU, such as `nvidia-tesla-t4`.
          required: true
          diff_suppress_func: same_link_or_name
        - name: count
          api_name: acceleratorCount
          type: Integer
          description: How many of them each node gets. A block with 0 stands for none.
          required: true
          codec: int64
        - name: gpuPartitionSize
          type: String
          description: The size of each slice of a multi-instance GPU, such as `1g.5gb`.
        - name: gpuDriverInstallationConfig
          type: NestedObject
          description: Which NVIDIA driver GKE installs. Left out, that depends on the node version.
          default_from_api: true
          clear_on_removal: true
          properties:
            - name: gpuDriverVersion
              type: Enum
              description: The driver's version, or `INSTALLATION_DISABLED` to install your own.
              enum_values: [GPU_DRIVER_VERSION_UNSPECIFIED, INSTALLATION_DISABLED, DEFAULT, LATEST]
              default_value: DEFAULT
              diff_suppress_func: empty_means("GPU_DRIVER_VERSION_UNSPECIFIED")
        - name: gpuSharingConfig
          type: NestedObject
          description: Lets several containers use one GPU.
          properties:
            - name: gpuSharingStrategy
              type: Enum
              description: How they share it.
              enum_values: [TIME_SHARING, MPS]
              required: true
            - name: maxSharedClientsPerGpu
              type: Integer
              description: How many containers may share one GPU.
              required: true
              codec: int64
  - name: gpudirectStrategy
    api_name: gpuDirectConfig.gpuDirectStrategy
    type: String
    description: How GPUs on different nodes reach each other. The one choice is `RDMA`.
    default_from_api: true
    diff_suppress_func: ignore_case
  - name: advancedMachineFeatures
    type: NestedObject
    description: CPU features of the machines.
    properties:
      - name: threadsPerCore
        type: Integer
        description: |
          Threads on each physical core. 1 turns simultaneous multithreading off, and 0 takes the most
          that the CPU has.
        required: true
        custom_expand: ThreadsUnlessZero
      - name: enableNestedVirtualization
        type: Boolean
        description: Lets the nodes run virtual machines.
      - name: performanceMonitoringUnit
        type: Enum
        description: Which of the CPU's performance counters the nodes can read.
        enum_values: [ARCHITECTURAL, STANDARD, ENHANCED]
        server_default: STANDARD
  - name: preemptible
    type: Boolean
    description: Uses preemptible VMs, which last a day at most.
    default_value: false
  - name: spot
    type: Boolean
    description: Uses Spot VMs, which Compute Engine may take back at any time.
    default_value: false
  - name: flexStart
    type: Boolean
    description: Uses flex-start VMs, which start once there is capacity.
    update: {call: update_pool}
  - name: maxRunDuration
    type: String
    description: How long a node may live, in seconds, such as `3600s`.
    diff_suppress_func: same_duration
    update: {call: update_pool, cannot_clear: true}
  - name: reservationAffinity
    type: NestedObject
    description: Which Compute Engine reservations the nodes draw on.
    server_default: {consume_reservation_type: ANY_RESERVATION}
    properties:
      - name: consumeReservationType
        type: Enum
        description: Whether to draw on any matching reservation, on named ones or on none.
        enum_values:
          - UNSPECIFIED
          - NO_RESERVATION
          - ANY_RESERVATION
          - SPECIFIC_RESERVATION
          - ANY_RESERVATION_THEN_FAIL
        required: true
        diff_suppress_func: empty_means("UNSPECIFIED")
      - name: key
        type: String
        description: |
          With `SPECIFIC_RESERVATION`, the label to match. To match by name, use
          `compute.googleapis.com/reservation-name`.
      - name: values
        type: Array
        description: The values that the label may have, such as the names of reservations.
        is_set: true
        item_type:
          type: String
  - name: nodeGroup
    type: String
    description: The sole-tenant node group that the nodes run in.
    diff_suppress_func: same_link_or_name
  - name: soleTenantConfig
    type: NestedObject
    description: Places the nodes on sole-tenant hosts.
    properties:
      - name: nodeAffinity
        api_name: nodeAffinities
        type: Array
        description: Rules that a host's labels must meet.
        required: true
        is_set: true
        item_type:
          type: NestedObject
          properties:
            - name: key
              type: String
              description: The label's key.
              required: true
            - name: operator
              type: Enum
              description: Whether the label's value must be among `values`, or must not be.
              enum_values: [IN, NOT_IN]
              required: true
            - name: values
              type: Array
              description: The values to compare with.
              required: true
              unordered_list: true
              item_type:
                type: String
      - name: minNodeCpus
        type: Integer
        description: The fewest virtual CPUs that a node keeps when the host is overcommitted.
  - name: hostMaintenancePolicy
    type: NestedObject
    description: When the hosts under the nodes are maintained.
    min_version: beta
    properties:
      - name: maintenanceInterval
        type: Enum
        description: Whether maintenance comes as needed, or is gathered into periodic rounds.
        enum_values: [MAINTENANCE_INTERVAL_UNSPECIFIED, AS_NEEDED, PERIODIC]
        required: true
        diff_suppress_func: empty_means("MAINTENANCE_INTERVAL_UNSPECIFIED")
      - name: opportunisticMaintenanceStrategy
        type: NestedObject
        description: Starts maintenance early on nodes that are idle.
        properties:
          - name: nodeIdleTimeWindow
            type: String
            description: How long a node must have been idle, in seconds, such as `600s`.
            required: true
            diff_suppress_func: same_duration
          - name: maintenanceAvailabilityWindow
            type: String
            description: How long before the scheduled maintenance it may start, in seconds.
            required: true
            diff_suppress_func: same_duration
          - name: minNodesPerPool
            type: Integer
            description: How many of the pool's nodes must stay available meanwhile.
            required: true
            codec: int64
  - name: imageType
    type: String
    description: The nodes' operating system image, such as `COS_CONTAINERD`. Case does not matter.
    default_from_api: true
    diff_suppress_func: ignore_case
    update: {call: update_image, as: desiredImageType, group: image}
  - name: nodeImageConfig
    type: NestedObject
    description: |
      The exact image that the nodes boot. To use your own, also set `image_type` to
      `CUSTOM_CONTAINERD`.
    default_from_api: true
    changes_with: [image_type]
    properties:
      - name: image
        type: String
        description: The image's name.
        default_from_api: true
        changes_with: [image_type]
        update: {call: update_image, as: desiredImage, group: image}
      - name: imageProject
        type: String
        description: The project that holds the image.
        default_from_api: true
        changes_with: [image_type]
        update: {call: update_image, as: desiredImageProject, group: image}
  - name: serviceAccount
    type: String
    description: |
      The email address of the service account that the nodes run as. GKE's default is Compute
      Engine's default account.
    default_from_api: true
  - name: oauthScopes
    type: Array
    description: |
      The OAuth scopes of the nodes' service account, as URLs or as gcloud's short names, such as
      `cloud-platform`.
    default_from_api: true
    is_set: true
    custom_expand: ExpandScopes
    custom_flatten: WithoutAddedScopes
    state_func: ScopeURL
    item_type:
      type: String
  - name: workloadMetadataConfig
    type: NestedObject
    description: |
      What Pods see at the metadata address. Left out, that follows the cluster's Workload Identity.
    default_from_api: true
    update: {call: update_pool}
    properties:
      - name: mode
        type: Enum
        description: |
          `GKE_METADATA` serves Workload Identity, and `GCE_METADATA` exposes the node's own metadata.
        enum_values: [MODE_UNSPECIFIED, GCE_METADATA, GKE_METADATA]
        required: true
        diff_suppress_func: empty_means("MODE_UNSPECIFIED")
  - name: shieldedInstanceConfig
    type: NestedObject
    description: Shielded VM features of the nodes.
    default_from_api: true
    clear_on_removal: true
    properties:
      - name: enableSecureBoot
        type: Boolean
        description: Boots only software that is signed.
        default_value: false
      - name: enableIntegrityMonitoring
        type: Boolean
        description: Compares each boot with the first one.
        default_value: true
  # Only some machine types can be confidential.
  - name: confidentialNodes
    type: NestedObject
    description: Runs the nodes as Confidential VMs, whose memory is encrypted.
    default_from_api: true
    clear_on_removal: true
    server_default: {enabled: false}
    update:
      - {call: update_pool, unless: {confidential_nodes.enabled: "true"}}
      - {call: finish_pool, when: {confidential_nodes.enabled: "true"}}
    properties:
      - name: enabled
        type: Boolean
        description: Turns Confidential VMs on.
        required: true
      - name: confidentialInstanceType
        type: Enum
        description: The technology that encrypts the memory. GKE's default is `SEV`.
        enum_values: [SEV, SEV_SNP, TDX]
        diff_suppress_func: empty_means("SEV")
  - name: sandboxConfig
    type: NestedObject
    description: Runs Pods in GKE Sandbox.
    diff_suppress_func: SameSandbox
    properties:
      - name: type
        type: Enum
        description: The kind of sandbox.
        enum_values: [GVISOR, MICROVM]
      - name: sandboxType
        type: Enum
        description: The kind of sandbox, in lower case.
        enum_values: [gvisor]
        min_version: beta
        deprecation_message: Use `sandbox_config.type` instead.
  - name: metadata
    type: KeyValuePairs
    description: Compute Engine metadata of each node.
    default_from_api: true
    clear_on_removal: true
    server_keys:
      - {key: disable-legacy-endpoints, value: "true"}
  - name: labels
    type: KeyValuePairs
    description: Kubernetes labels of each node.
    default_from_api: true
    clear_on_removal: true
    server_keys:
      - {prefix: sandbox.gke.io/, reserved: true}
    update: {call: update_pool, as: labels.labels}
  - name: resourceLabels
    type: KeyValuePairs
    description: Google Cloud labels of the nodes' machines and disks.
    server_keys:
      - {prefix: goog-gke}
    update: {call: update_pool, as: resourceLabels.labels}
  - name: resourceManagerTags
    api_name: resourceManagerTags.tags
    type: KeyValuePairs
    description: Resource Manager tags of the nodes' machines, such as `tagKeys/123 = tagValues/456`.
    update: {call: update_pool}
  - name: tags
    type: Array
    description: Network tags of each node, for firewall rules and routes to match.
    unordered_list: true
    update: {call: update_pool, as: tags.tags}
    item_type:
      type: String
  - name: taint
    api_name: taints
    type: Array
    description: |
      Kubernetes taints of each node. Undeclared ones that the pool had when it was imported, or taken over
      from another provider, stay until these are edited.
    keyed_by: [key, effect]
    server_items:
      - value: {key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE}
        when_set: guest_accelerator
      - value: {key: google.com/tpu, value: present, effect: NO_SCHEDULE}
        when: {machine_type: '(ct|tpu)\d.*'}
      - value: {key: kubernetes.io/arch, value: arm64, effect: NO_SCHEDULE}
        when: {machine_type: '(t2a|c4a|n4a|a4x)-.*'}
        unless: {taint_config.architecture_taint_behavior: NONE}
      - value: {key: node.kubernetes.io/os, value: windows, effect: NO_SCHEDULE}
        when: {image_type: '(?i)windows.*'}
      - value: {key: sandbox.gke.io/runtime, value: gvisor, effect: NO_SCHEDULE}
        when_set: sandbox_config
      # This comes with a pool's queued_provisioning, which a cluster's own node_config has no way to name.
      - value: {key: cloud.google.com/gke-queued, value: "true", effect: NO_SCHEDULE}
    update: {call: update_pool, as: taints.taints}
    item_type:
      type: NestedObject
      properties:
        - name: key
          type: String
          description: The taint's key.
          required: true
        - name: value
          type: String
          description: The taint's value. It may be empty.
          required: true
        - name: effect
          type: Enum
          description: What happens to Pods that do not tolerate the taint.
          enum_values: [NO_SCHEDULE, PREFER_NO_SCHEDULE, NO_EXECUTE]
          required: true
  - name: effectiveTaints
    api_name: taints
    type: Array
    description: Every taint of the nodes, with those that GKE adds.
    output: true
    changes_with: [taint, taint_config, guest_accelerator, machine_type, image_type]
    item_type:
      type: NestedObject
      properties:
        - name: key
          type: String
          description: The taint's key.
        - name: value
          type: String
          description: The taint's value.
        - name: effect
          type: String
          description: What happens to Pods that do not tolerate the taint.
  - name: taintConfig
    type: NestedObject
    description: Which taints GKE adds by itself.
    server_default: {architecture_taint_behavior: ARM}
    update: {call: update_pool}
    properties:
      - name: architectureTaintBehavior
        type: Enum
        description: |
          `ARM` taints Arm nodes, and `NONE` does not.
        enum_values: [ARCHITECTURE_TAINT_BEHAVIOR_UNSPECIFIED, NONE, ARM]
        required: true
        diff_suppress_func: empty_means("ARCHITECTURE_TAINT_BEHAVIOR_UNSPECIFIED")
  # Fast Socket and the newer machine types need this, so it goes on before them and off after them.
  - name: gvnic
    type: NestedObject
    description: Google Virtual NIC, the faster network interface.
    server_default: {enabled: false}
    update:
      - {call: update_pool, when: {gvnic.enabled: "true"}}
      - {call: finish_pool, unless: {gvnic.enabled: "true"}}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
  - name: fastSocket
    type: NestedObject
    description: NCCL Fast Socket, which speeds up traffic between GPUs. It needs `gvnic`.
    server_default: {enabled: false}
    update:
      - {call: update_pool, unless: {fast_socket.enabled: "true"}}
      - {call: finish_pool, when: {fast_socket.enabled: "true"}}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
  # Only some images can stream.
  - name: gcfsConfig
    type: NestedObject
    description: Image streaming, which starts containers before their images are fully pulled.
    default_from_api: true
    clear_on_removal: true
    server_default: {enabled: false}
    update:
      - {call: update_pool, unless: {gcfs_config.enabled: "true"}}
      - {call: finish_pool, when: {gcfs_config.enabled: "true"}}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
  - name: loggingVariant
    api_name: loggingConfig.variantConfig.variant
    type: Enum
    description: The logging agent. `MAX_THROUGHPUT` handles more logs and takes more of the node.
    enum_values: [DEFAULT, MAX_THROUGHPUT]
    default_from_api: true
    clear_on_removal: true
    server_default: DEFAULT
    update: {call: update_pool}
  - include: KubeletConfig
    update: {call: update_pool}
  - include: LinuxNodeConfig
    update: {call: update_pool}
  - name: windowsNodeConfig
    type: NestedObject
    description: Settings of Windows nodes.
    default_from_api: true
    clear_on_removal: true
    update: {call: update_pool}
    properties:
      - name: osversion
        api_name: osVersion
        type: Enum
        description: The release of Windows Server.
        enum_values: [OS_VERSION_UNSPECIFIED, OS_VERSION_LTSC2019, OS_VERSION_LTSC2022]
        default_value: OS_VERSION_UNSPECIFIED
        server_default: OS_VERSION_UNSPECIFIED
  - include: ContainerdConfig
    update: {call: update_pool}
