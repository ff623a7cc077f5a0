variable "name" {
  default   = "hush-name"
  sensitive = true
}

variable "reversed" {
  default   = "tcejorp-hsuh"
  sensitive = true
}

provider "google" {
  project        = strrev(var.reversed)
  zone           = "us-central1-a"
  default_labels = { team = "web", owner = var.name }
}

resource "google_compute_instance" "vm" {
  name           = var.name
  machine_type   = "e2-small"
  can_ip_forward = sensitive(true)

  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-12"
    }
  }

  network_interface {
    network = "default"
  }
}

resource "google_compute_reservation" "reserved" {
  name        = "reserved"
  zone        = "us-central1-a"
  description = "For ${google_compute_instance.vm.self_link}"

  specific_reservation {
    count = 1

    instance_properties {
      machine_type = "n2-standard-2"
    }
  }
}
