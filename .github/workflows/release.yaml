# A tag such as v1.2.3 becomes a release: see docs/install.md.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
    - uses: actions/checkout@v4
    - name: Check that the tag names the version
      run: packaging/check-tag "$GITHUB_REF_NAME"
    - name: Install make, and what the tests need
      run: |
        packaging/install-packages make
        make setup
    - name: Make the packages
      env:
        DOWNLOAD_URL: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}
        MAINTAINER: ${{ vars.MAINTAINER }}
      run: make -j"$(nproc)" dist deb
    - name: Run the cases on both static programs
      run: make check-static check-arm64 T=^tests/cases/
    - uses: actions/upload-artifact@v4
      with:
        name: dist
        path: build/dist
        if-no-files-found: error

  # Apart from the build, so that the libraries' build scripts never run with the right to publish.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
    - uses: actions/download-artifact@v4
      with:
        name: dist
        path: dist
    - name: Publish the release
      env:
        GH_TOKEN: ${{ github.token }}
        GH_REPO: ${{ github.repository }}
      run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md."
