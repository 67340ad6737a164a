# Types the README's own commands on each system, so that the two cannot drift apart.
name: Systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  SDL_AUDIODRIVER: dummy

jobs:
  readme:
    name: ${{ matrix.task }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        task: [play, test, bundle]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: .ci/readme ${{ matrix.task }}
        env:
          PY_PYTHON: "3.13" # the one that Windows's `py` starts
      - name: Pack the bundle, which keeps its links and modes
        if: matrix.task == 'bundle'
        run: (cd dist && tar -czf "../othello-lab-$RUNNER_OS.tar.gz" -- *)
      - uses: actions/upload-artifact@v4
        if: matrix.task == 'bundle'
        with:
          name: othello-lab-${{ runner.os }}
          path: othello-lab-*.tar.gz
