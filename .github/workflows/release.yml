name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  # Each installer carries the Node and the native addons of the machine that built it.
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            self-test: |
              sudo apt-get update
              sudo apt-get install --yes xvfb ./release/installers/*.deb
              xvfb-run counterfoil --self-test
          - os: windows-2025
            self-test: release/installers/win-unpacked/Counterfoil.exe --self-test
          - os: macos-15
            self-test: release/installers/mac-arm64/Counterfoil.app/Contents/MacOS/Counterfoil --self-test
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      # A Debian package must name a home page.
      - run: npm pkg set homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - run: npm run package
      - name: Open the window, read a sample and exit
        run: ${{ matrix.self-test }}
        timeout-minutes: 10
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: release/installers/counterfoil-*
          if-no-files-found: error
  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sha256sum counterfoil-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" counterfoil-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
