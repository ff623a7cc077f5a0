# yaml-language-server: $schema=../../../docs/tfloom.schema.json
name: bootDisk
api_name: disks
type: NestedObject
description: "The disk that the instance starts from: an existing `source`, or a new one made from `initialize_params`."
required: true
in_list: true
select:
  boot: true
properties:
  - name: source
    type: String
    description: The name, path or URL of an existing disk.
    default_from_api: true
    link: projects/{{project}}/zones/{{zone}}/disks
    custom_flatten: link_v1
    diff_suppress_func: same_link_or_name
  - name: autoDelete
    type: Boolean
    description: Deletes the disk with the instance.
    default_value: true
    update:
      call: set_disk_auto_delete
      as: ?autoDelete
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
  - name: interface
    type: Enum
    description: The bus that the disk is on. Left unset, the server picks one that suits the machine type.
    enum_values: [SCSI, NVME]
    default_from_api: true
    create_only: true
  - name: forceAttach
    type: Boolean
    description: Attaches a regional disk even if another instance has it.
    default_value: false
    ignore_read: true
  - name: guestOsFeatures
    type: Array
    description: Features of the guest system to turn on, such as `GVNIC`. The server adds those of the image.
    default_from_api: true
    create_only: true
    unordered_list: true
    codec: wrap("type")
    item_type:
      type: String
  - include: disk_key
  - name: initializeParams
    type: NestedObject
    description: How to make a new boot disk. It is read back from the disk itself.
    default_from_api: true
    properties:
      - name: image
        api_name: sourceImage
        type: String
        description: |
          The image to fill the disk from: a URL or path, `PROJECT/NAME`, `family/NAME`, or the bare name of an
          image or family. A family stands for its newest image at creation; a newer one later changes nothing.
        default_from_api: true
        create_only: true
        custom_expand: ImagePath
        diff_suppress_func: SameImage
      - name: sourceImageEncryptionKey
        include: source_key
        description: The key that unlocks `image`.
      - name: snapshot
        api_name: sourceSnapshot
        type: String
        description: The name, path or URL of a snapshot to fill the disk from.
        default_from_api: true
        create_only: true
        link: projects/{{project}}/global/snapshots
      - name: sourceSnapshotEncryptionKey
        include: source_key
        description: The key that unlocks `snapshot`.
      - name: size
        api_name: diskSizeGb
        type: Integer
        description: The size in GB. It grows in place, and an edit to a smaller size **forces replacement**. A disk that was grown by hand is left alone. Left unset, the size of the image.
        default_from_api: true
        codec: int64
        validation:
          function: int_at_least(1)
        update:
          call: resize_boot_disk
          as: sizeGb
      - name: type
        api_name: diskType
        type: String
        description: The kind of disk, such as `pd-balanced` or `hyperdisk-balanced`.
        default_from_api: true
        link: projects/{{project}}/zones/{{zone}}/diskTypes
        custom_flatten: last_segment
      - name: labels
        type: KeyValuePairs
        description: The disk's labels.
        default_from_api: true
        clear_on_removal: true
        server_keys:
          - prefix: goog-
        update:
          call: set_boot_disk_labels
      - name: architecture
        type: Enum
        description: The processors that the disk is for.
        enum_values: [X86_64, ARM64]
        default_from_api: true
      - name: provisionedIops
        type: Integer
        description: Reads and writes per second, for disk types that let you choose.
        default_from_api: true
        codec: int64
      - name: provisionedThroughput
        type: Integer
        description: MB per second, for disk types that let you choose.
        default_from_api: true
        codec: int64
      - name: enableConfidentialCompute
        type: Boolean
        description: Makes a confidential Hyperdisk, which needs a Cloud KMS key.
      - name: storagePool
        type: String
        description: The name, path or URL of the storage pool to make the disk in.
        link: projects/{{project}}/zones/{{zone}}/storagePools
        custom_flatten: last_segment
        diff_suppress_func: same_last_segment
      - name: replicaZones
        type: Array
        description: Two zones, one of them the instance's, to make a regional disk in.
        unordered_list: true
        link: projects/{{project}}/zones
        custom_flatten: last_segment
        item_type:
          type: String
      - name: resourcePolicies
        type: Array
        description: A snapshot schedule to give the disk at creation. Schedules attached later are left alone.
        max_size: 1
        default_from_api: true
        create_only: true
        link: projects/{{project}}/regions/{{region}}/resourcePolicies
        item_type:
          type: String
      - name: resourceManagerTags
        type: KeyValuePairs
        description: Resource Manager tags to bind to the disk, as `tagKeys/ID` to `tagValues/ID`.
        ignore_read: true
