DenyPolicy:
  parent:
    values: [cloudresourcemanager.googleapis.com%2Fprojects%2Fone, cloudresourcemanager.googleapis.com%2Fprojects%2Ftwo]
