name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # everything but the draft

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: npm ci --no-audit --no-fund
      - run: python -m pip install --editable ".[test]"
      - name: Compile the kernel once, for all the tests' processes
        run: python -m bridge demo
      - run: python -m pytest -q -n auto --ignore tests/browser

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: python -m pip install --editable ".[test]"
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "$(python -m bridge --version)" = "stealth-bridge ${GITHUB_REF_NAME#v}"
      - run: python scripts/wheels.py
      # Foundry looks for updates at the address in the manifest, so that must always be the latest release's.
      - run: python scripts/release.py --windows --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/latest/download"
      - uses: actions/upload-artifact@v5
        with:
          name: dist
          path: dist

  try-on-windows:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: dist
      - run: Expand-Archive stealth-bridge-windows.zip "My games"
      - run: .\stealth-bridge demo
        working-directory: My games

  draft:
    if: github.event_name == 'push'
    needs: [test, try-on-windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v6
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
