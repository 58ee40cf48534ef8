name: Build

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows, runner: windows-latest, folder: Crashlab, command: Crashlab/crashlab-command.exe }
          - { name: macos, runner: macos-14, folder: Crashlab.app, command: Crashlab.app/Contents/MacOS/Crashlab }
          - { name: linux, runner: ubuntu-22.04, folder: Crashlab, command: Crashlab/Crashlab }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install -r requirements.txt pyinstaller
      - run: python .ci/build.py
      - name: It runs a crash, and compiles nothing
        run: |
          CRASHLAB_CACHE=unused "dist/${{ matrix.command }}" run no-belt
          test ! -e unused
      - name: Pack it, keeping links and permissions
        if: matrix.name != 'windows'
        run: tar -czf "Crashlab-${{ matrix.name }}.tar.gz" -C dist "${{ matrix.folder }}"
      - uses: actions/upload-artifact@v4
        with:
          name: Crashlab-${{ matrix.name }}
          path: ${{ matrix.name == 'windows' && 'dist/Crashlab' || 'Crashlab-*.tar.gz' }}
