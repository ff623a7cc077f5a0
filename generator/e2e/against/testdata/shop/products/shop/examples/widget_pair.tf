resource "acme_shop_widget" "second" {
  name    = "${local.prefix}-second"
  twin_of = data.acme_shop_widget.first.serial

  dynamic "ports" {
    for_each = [80, 443]
    content {
      number = ports.value
    }
  }
}

data "acme_shop_widget" "first" {
  name = acme_shop_widget.first.name
}

resource "acme_shop_widget" "first" {
  name = "${local.prefix}-first"
  size = 3
}

locals {
  prefix = lower("PAIR")
}
