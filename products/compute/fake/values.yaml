# What Compute Engine asks of a configuration beyond what the definitions say. Only verify reads this file.
Instance:
  boot_disk.guest_os_features: {values: [GVNIC, SEV_CAPABLE, IDPF]}
  boot_disk.initialize_params: {without: [boot_disk.source]}
  boot_disk.initialize_params.size: {values: [20, 30], one_way: true} # a disk that has grown cannot be put back
  boot_disk.disk_encryption_key_raw: {without: [boot_disk.disk_encryption_key_rsa, boot_disk.kms_key_self_link], alone: true}
  boot_disk.disk_encryption_key_rsa: {without: [boot_disk.kms_key_self_link], alone: true}
  attached_disk.disk_encryption_key_raw: {without: [attached_disk.disk_encryption_key_rsa, attached_disk.kms_key_self_link], alone: true}
  attached_disk.disk_encryption_key_rsa: {without: [attached_disk.kms_key_self_link], alone: true}
  machine_type: {values: [n1-standard-2, n1-standard-4, n1-standard-8]}
  min_cpu_platform: {values: [Intel Skylake, Intel Broadwell]}
  guest_accelerator:
    with: {scheduling.on_host_maintenance: TERMINATE}
  attached_disk: {fixed: true} # HashiCorp's provider detaches several disks in a random order
  attached_disk.device_name: {values: [data, logs, spare]}
  scratch_disk.device_name: {values: [scratch, swap]}
  metadata_startup_script: {alone: true} # an import puts the script in metadata, and the next apply moves it in state
  network_interface.access_config: {fixed: true}
  network_interface.ipv6_access_config: {fixed: true}
  network_interface.security_policy:
    with: {network_interface.access_config.network_tier: PREMIUM}
  network_interface.subnetwork_project:
    with: {network_interface.subnetwork: shared}
  network_interface.network: {always: true}
  network_interface.ipv6_address: {values: ["fd20::2", "fd20::3"]}
  network_interface.ipv6_access_config.external_ipv6: {values: ["2001:db8::2", "2001:db8::3"]}
  network_interface.network_attachment: {values: [projects/demo/regions/us-central1/networkAttachments/a, projects/demo/regions/us-central1/networkAttachments/b]}
  resource_policies: {values: [projects/demo/regions/us-central1/resourcePolicies/a, projects/demo/regions/us-central1/resourcePolicies/b]}
  boot_disk.initialize_params.resource_policies: {values: [projects/demo/regions/us-central1/resourcePolicies/a, projects/demo/regions/us-central1/resourcePolicies/b]}
  boot_disk.initialize_params.storage_pool:
    alone: true # HashiCorp's provider cannot send it to a custom endpoint, and the rest would go uncompared
    values: [projects/demo/zones/us-central1-a/storagePools/a, projects/demo/zones/us-central1-a/storagePools/b]
  reservation_affinity.type: {values: [NO_RESERVATION, ANY_RESERVATION]}
  reservation_affinity.specific_reservation:
    with: {reservation_affinity.type: SPECIFIC_RESERVATION}
  scheduling.preemptible:
    with: {scheduling.automatic_restart: false, scheduling.on_host_maintenance: TERMINATE}
  scheduling.provisioning_model:
    with: {scheduling.automatic_restart: false, scheduling.on_host_maintenance: TERMINATE}
  service_account.scopes:
    values: [cloud-platform, storage-ro, https://www.googleapis.com/auth/logging.write]
Reservation:
  specific_reservation.source_instance_template:
    values:
      - https://www.googleapis.com/compute/v1/projects/demo/global/instanceTemplates/a
      - https://www.googleapis.com/compute/v1/projects/demo/global/instanceTemplates/b
  specific_reservation.instance_properties.machine_type: {values: [n1-standard-2, n1-standard-4]}
  share_settings.project_map.id: {values: ["1001", "1002", "1003"]}
  share_settings.project_map.project_id:
    skip: It repeats id, so adding it leaves the API nothing to change.
  share_settings.projects: {alone: true}
