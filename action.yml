name: rolecall
description: Check Pi role files, or run the conformance suite on a host or role pack. Needs Node 22.19 or newer on PATH.
inputs:
  command:
    description: One of check, compat, host and pack.
    default: check
  path:
    description: The folder or file to check or test. For compat, one package folder per line.
    default: .
  baseline:
    description: A baseline file, for host and pack.
    default: ""
  revision:
    description: The spec revision to run, for host and pack. Without it, a newer rolecall can add cases.
    default: ""
  strict:
    description: Whether warnings, SHOULDs and a partial verdict fail too.
    default: "false"
  pi-version:
    description: The Pi to install for compat, host and pack.
    default: latest
outputs:
  report:
    description: The path of the JSON report of host or pack.
    value: ${{ steps.run.outputs.report }}
runs:
  using: composite
  steps:
    - name: Build rolecall
      shell: bash
      run: test -f "$GITHUB_ACTION_PATH/dist/rolecall.js" || (cd "$GITHUB_ACTION_PATH" && npm ci --include=dev)
    - name: Install Pi
      if: inputs.command != 'check'
      shell: bash
      env:
        PI_VERSION: ${{ inputs.pi-version }}
      run: npm install --prefix "$RUNNER_TEMP/rolecall-pi" --ignore-scripts "@earendil-works/pi-coding-agent@$PI_VERSION"
    - name: Run rolecall
      id: run
      shell: bash
      # Inputs travel as variables, so that none is ever read as shell code.
      env:
        COMMAND: ${{ inputs.command }}
        TARGETS: ${{ inputs.path }}
        BASELINE: ${{ inputs.baseline }}
        REVISION: ${{ inputs.revision }}
        STRICT: ${{ inputs.strict }}
      run: |
        rolecall() { node "$GITHUB_ACTION_PATH/dist/rolecall.js" "$@"; }
        pi="$RUNNER_TEMP/rolecall-pi/node_modules/.bin/pi"
        args=()
        while IFS= read -r line; do if [ -n "$line" ]; then args+=("$line"); fi; done <<< "$TARGETS"
        if [ "$STRICT" = true ]; then args+=(--strict); fi
        case "$COMMAND" in
          check) rolecall check "${args[@]}" --format github ;;
          compat) rolecall compat "${args[@]}" --pi "$pi" --format github ;;
          host | pack)
            if [ -n "$BASELINE" ]; then args+=(--baseline "$BASELINE"); fi
            if [ -n "$REVISION" ]; then args+=(--revision "$REVISION"); fi
            report="$RUNNER_TEMP/rolecall-$COMMAND.json"
            status=0
            rolecall test "$COMMAND" "${args[@]}" --pi "$pi" --format json > "$report" || status=$?
            if [ -s "$report" ]; then
              echo "report=$report" >> "$GITHUB_OUTPUT"
              rolecall report "$report" --format markdown >> "$GITHUB_STEP_SUMMARY"
              # The report quotes the package, whose text must not be taken for workflow commands.
              token=$(node -p 'require("node:crypto").randomUUID()')
              echo "::stop-commands::$token"
              rolecall report "$report"
              echo "::$token::"
            fi
            exit "$status"
            ;;
          *) echo "::error::The input command must be check, compat, host or pack."; exit 2 ;;
        esac
