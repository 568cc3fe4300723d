name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          # The oldest that the package supports.
          node-version: '20.19'
          cache: npm
      - uses: opentofu/setup-opentofu@v1
        with:
          # The version that docs/engines.md models. The wrapper would add to the output that the check reads.
          tofu_version: 1.11.5
          tofu_wrapper: false
      - name: Install actionlint
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: test-results/**/error-context.md
          if-no-files-found: ignore
