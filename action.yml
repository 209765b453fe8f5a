name: rolecall
description: Check Pi role files, or run the conformance suite on a host or role pack. Needs Node 22.19 or newer on PATH.
inputs:
  command:
    description: One of check, compat, host and pack.
    default: check
  path:
    description: The folder or file to check or test. For compat, one package folder per line.
    default: .
  host:
    description: For check, the hosts that read the roles, one NAME[@VERSION] or description file per line. A runner has no host installed, so without this, a setting or a pack's peers, the host is unknown.
    default: ""
  baseline:
    description: A baseline file, for check, host and pack.
    default: ""
  revision:
    description: The spec revision to run, for host and pack. Without it, a newer rolecall can add cases.
    default: ""
  strict:
    description: Whether warnings, SHOULDs and a partial verdict fail too. Either true or false.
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
        HOSTS: ${{ inputs.host }}
        BASELINE: ${{ inputs.baseline }}
        REVISION: ${{ inputs.revision }}
        STRICT: ${{ inputs.strict }}
      run: |
        refuse() { echo "::error::$1"; exit 2; }
        # A misspelt or ignored input would weaken the gate in silence.
        case "$STRICT" in
          true) args=(--strict) ;;
          false) args=() ;;
          *) refuse "The input strict must be true or false." ;;
        esac
        pi="$RUNNER_TEMP/rolecall-pi/node_modules/.bin/pi"
        case "$COMMAND" in
          check) args=(check "${args[@]}" --format github) ;;
          compat) args=(compat "${args[@]}" --pi "$pi" --format github) ;;
          host | pack) args=(test "$COMMAND" "${args[@]}" --pi "$pi" --format json) ;;
          *) refuse "The input command must be check, compat, host or pack." ;;
        esac
        if [ "${args[0]}" != test ] && [ -n "$REVISION" ]; then
          refuse "The input revision needs the command host or pack."
        fi
        if [ "$COMMAND" = compat ] && [ -n "$BASELINE" ]; then
          refuse "The input baseline needs the command check, host or pack."
        fi
        if [ "$COMMAND" != check ] && [ -n "$HOSTS" ]; then
          refuse "The input host needs the command check."
        fi
        while read -r line; do
          if [ -n "$line" ]; then args+=("--host=$line"); fi
        done <<< "$HOSTS"
        if [ -n "$BASELINE" ]; then args+=(--baseline "$BASELINE"); fi
        if [ -n "$REVISION" ]; then args+=(--revision "$REVISION"); fi
        while IFS= read -r line; do
          case "$line" in
            "") ;;
            -*) args+=("./$line") ;;
            *) args+=("$line") ;;
          esac
        done <<< "$TARGETS"

        rolecall() { node "$GITHUB_ACTION_PATH/dist/rolecall.js" "$@"; }
        # Each use gets a folder, so that a job can compare two reports.
        output="$(mktemp -d "$RUNNER_TEMP/rolecall-XXXXXX")/report.json"
        # Errors and reports quote the package, whose text must not be taken for workflow commands.
        token=$(node -p 'require("node:crypto").randomUUID()')
        echo "::stop-commands::$token"
        status=0
        { rolecall "${args[@]}" > "$output"; } 2>&1 || status=$?
        if [ "${args[0]}" = test ] && [ -s "$output" ]; then
          echo "report=$output" >> "$GITHUB_OUTPUT"
          rolecall report "$output" --format markdown >> "$GITHUB_STEP_SUMMARY"
          rolecall report "$output"
        fi
        echo "::$token::"
        if [ "${args[0]}" != test ]; then cat "$output"; fi
        exit "$status"
