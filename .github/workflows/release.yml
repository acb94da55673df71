# A tag such as v0.3.0 releases that version. Started by hand, this builds everything and publishes nothing.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that the tag is the crates' version
        if: github.event_name == 'push'
        run: test "v$(cargo pkgid raceboard | sed 's/.*@//')" = "$GITHUB_REF_NAME"
      - run: cargo test --workspace --locked

  program:
    strategy:
      matrix:
        include:
          # With musl the program needs no library, so it runs on any Linux.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15, target: universal-apple-darwin }
          # Otherwise it would need the Visual C++ runtime to be installed.
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: cargo fetch --locked
      - uses: taiki-e/upload-rust-binary-action@v1
        id: build
        env:
          RUSTFLAGS: ${{ matrix.flags }}
        with:
          bin: raceboard
          target: ${{ matrix.target }}
          build-tool: cargo
          include: README.md,CHANGELOG.md,LICENSE-APACHE,LICENSE-MIT,docs
          leading-dir: true
          # The last job uploads the archives, once all of them are built.
          dry-run: true
      - run: .ci/check-program "target/$TARGET/release/raceboard"
        env:
          TARGET: ${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ matrix.target }}
          path: ${{ steps.build.outputs.tar || steps.build.outputs.zip }}
          if-no-files-found: error

  wheel:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: universal2-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          # One wheel serves this Python and every later one.
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          args: --release --manifest-path frontends/python/Cargo.toml --out wheels
      - run: |
          pip install wheels/*.whl
          python -c 'import raceboard; raceboard.match("ur", ["expert", "random"], games=4)'
      - uses: actions/upload-artifact@v7
        with:
          name: download-wheel-${{ matrix.target }}
          path: wheels/*.whl
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: frontends/wasm/build-site raceboard-site && zip -qr raceboard-site.zip raceboard-site
      - uses: actions/upload-artifact@v7
        with:
          name: download-site
          path: raceboard-site.zip
      - uses: actions/upload-pages-artifact@v4
        with:
          path: raceboard-site

  image:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: |
          docker build --tag raceboard .
          docker run --detach --publish 127.0.0.1:7223:7223 raceboard
          curl --fail --retry 10 --retry-all-errors http://127.0.0.1:7223/health

  publish:
    if: github.event_name == 'push'
    needs: [test, program, wheel, site, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: download-*
          path: downloads
          merge-multiple: true
      - run: (cd downloads && sha256sum -- *) >SHA256SUMS
      - name: Make the release, with its part of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '$1 == "##" { inside = $2 == version; next } inside' CHANGELOG.md >notes.md
          test -s notes.md
          gh release create "$GITHUB_REF_NAME" --notes-file notes.md downloads/* SHA256SUMS

  pypi:
    needs: publish
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: download-wheel-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1

  pages:
    needs: publish
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      id-token: write
      pages: write
    steps:
      - uses: actions/deploy-pages@v5
