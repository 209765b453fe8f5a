# This workflow is linted, and has never run. Some tests assume Unix, so expect to mend those on Windows at first.
name: Tests
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      # Without CI, a test that lacks its program is skipped by name.
      STRICT: ${{ matrix.os == 'ubuntu-latest' && 'true' || '' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
      - if: runner.os == 'macOS'
        run: brew install tmux
      - id: setup
        run: npm run setup
      - name: Quick tests
        run: CI="$STRICT" npm test
      - name: Live tests
        if: ${{ !cancelled() && steps.setup.outcome == 'success' }}
        run: CI="$STRICT" npm run test:live
      - name: Lint, types and generated files
        if: ${{ !cancelled() && steps.setup.outcome == 'success' && runner.os == 'Linux' }}
        run: npm run lint && npm run typecheck && npm run generate -- --check
