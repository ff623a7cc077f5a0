Team:
  units: {values: [repo.code, repo.issues, repo.wiki]}
  permission: {values: [admin], fixed: true, alone: true}
  units_map: {values: ['{repo.code: read}', '{repo.code: write}'], alone: true}
