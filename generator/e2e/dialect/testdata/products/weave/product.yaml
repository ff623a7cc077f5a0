name: Weave
versions:
  - name: ga
    base_url: https://weave.example.com/v1/
scopes: [https://weave.example.com/auth]
