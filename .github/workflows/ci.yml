name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    # Ubuntu's own Chromium is a snap. Network namespaces need the extra privilege.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --privileged
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run
