name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  debian:
    name: Lint, sanitizers and tests
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: debian:12
      options: --init # some tests leave orphans, and wait for them to be reaped
    env:
      TESTS_MAY_LACK: shared # the games' own levels and solutions are not ours to publish
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  tests:
    name: Tests on ${{ matrix.os }}, Python ${{ matrix.python }}, ${{ matrix.resolution }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
        resolution: [highest]
        include:
          - { os: ubuntu-latest, python: "3.11", resolution: lowest-direct }
    env:
      TESTS_MAY_LACK: shared chromium espeak-ng Xvfb # the Debian job has the programs
      UV_SYSTEM_PYTHON: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      - run: uv pip install --group dev ".[dask,gym,inspect]"
      - if: matrix.resolution == 'lowest-direct'
        run: uv pip install --upgrade --resolution lowest-direct --all-extras -r pyproject.toml
      - run: python -m pytest -q -n auto --dist worksteal

  installs:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # installers cannot clone a shallow repository
      - run: scripts/check-installs

  wheels:
    name: Wheels on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel>=4.4,<5"
      - run: python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v5
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error
