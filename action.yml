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
  cases:
    description: Case files of your own, for host and pack, one per line.
    default: ""
  filter:
    description: Which cases to run, for host and pack, one filter per line, as --filter takes it.
    default: ""
  strict:
    description: Whether warnings, SHOULDs and a partial verdict fail too. Either true or false.
    default: "false"
  pi-version:
    description: The versions of Pi for compat, host and pack, one per line. The command runs on each. The default is the newest with which this rolecall was tested.
    default: 1.11.0
  upload:
    description: Whether to upload the folder as an artifact when host or pack has a failure. Either true or false.
    default: "true"
outputs:
  report:
    description: The path of the JSON report of host or pack, on the first version of Pi.
    value: ${{ steps.run.outputs.report }}
  folder:
    description: For host and pack, a folder with the badge, and for each Pi the report as JSON and HTML and the traces of its failures.
    value: ${{ steps.run.outputs.folder }}
runs:
  using: composite
  steps:
    - name: Build rolecall
      shell: bash
      run: test -f "$GITHUB_ACTION_PATH/dist/rolecall.js" || (cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --ignore-scripts && npm run build)
    - name: Install Pi
      if: inputs.command != 'check'
      shell: bash
      env:
        PI_VERSIONS: ${{ inputs.pi-version }}
      run: |
        count=0
        while read -r version; do
          if [ -z "$version" ]; then continue; fi
          npm install --prefix "$RUNNER_TEMP/rolecall-pi/$((++count))" --ignore-scripts --save-exact \
            "@earendil-works/pi-coding-agent@$version" < /dev/null
        done <<< "$PI_VERSIONS"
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
        CASES: ${{ inputs.cases }}
        FILTERS: ${{ inputs.filter }}
        STRICT: ${{ inputs.strict }}
        PI_VERSIONS: ${{ inputs.pi-version }}
        UPLOAD: ${{ inputs.upload }}
      run: |
        refuse() { echo "::error::$1"; exit 2; }
        # A misspelt or ignored input would weaken the gate in silence.
        case "$STRICT" in
          true) args=(--strict) ;;
          false) args=() ;;
          *) refuse "The input strict must be true or false." ;;
        esac
        case "$UPLOAD" in
          true | false) ;;
          *) refuse "The input upload must be true or false." ;;
        esac
        case "$COMMAND" in
          check | compat) args=("$COMMAND" "${args[@]}" --format github) ;;
          host | pack) args=(test "$COMMAND" "${args[@]}" --format json) ;;
          *) refuse "The input command must be check, compat, host or pack." ;;
        esac
        if [ "${args[0]}" != test ]; then
          if [ -n "$REVISION" ]; then refuse "The input revision needs the command host or pack."; fi
          if [ -n "$CASES" ]; then refuse "The input cases needs the command host or pack."; fi
          if [ -n "$FILTERS" ]; then refuse "The input filter needs the command host or pack."; fi
        fi
        if [ "$COMMAND" = compat ] && [ -n "$BASELINE" ]; then
          refuse "The input baseline needs the command check, host or pack."
        fi
        if [ "$COMMAND" != check ] && [ -n "$HOSTS" ]; then
          refuse "The input host needs the command check."
        fi
        runs=1
        if [ "$COMMAND" != check ]; then
          runs=$(grep -c '[^[:space:]]' <<< "$PI_VERSIONS") || refuse "The input pi-version names no version."
        fi
        add() {
          while read -r line; do
            if [ -n "$line" ]; then args+=("$1=$line"); fi
          done <<< "$2"
        }
        add --host "$HOSTS"
        add --cases "$CASES"
        if [ -n "$CASES" ]; then args+=(--with-suite); fi
        add --filter "$FILTERS"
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
        folder=$(mktemp -d "$RUNNER_TEMP/rolecall-XXXXXX")
        # Errors and reports quote the package, whose text must not be taken for workflow commands.
        token=$(node -p 'require("node:crypto").randomUUID()')
        reports=()
        worst=0
        for ((count = 1; count <= runs; count++)); do
          run="$folder/pi-$count"
          mkdir "$run"
          pi=()
          if [ "$COMMAND" != check ]; then pi=(--pi "$RUNNER_TEMP/rolecall-pi/$count/node_modules/.bin/pi"); fi
          # A gate remembers nothing of an earlier run.
          export ROLECALL_STATE_DIR="$folder.state/$count"
          echo "::stop-commands::$token"
          status=0
          { rolecall "${args[@]}" "${pi[@]}" > "$run/report.json"; } 2>&1 || status=$?
          if [ "${args[0]}" = test ] && [ -s "$run/report.json" ]; then
            reports+=("$run/report.json")
            for traces in "$ROLECALL_STATE_DIR"/failures/*/; do
              if [ -d "$traces" ]; then cp -R "$traces" "$run/traces"; fi
            done
            rolecall report "$run/report.json" --format html > "$run/report.html"
            rolecall report "$run/report.json" --format markdown >> "$GITHUB_STEP_SUMMARY"
            rolecall report "$run/report.json"
          fi
          echo "::$token::"
          if [ "${args[0]}" != test ]; then cat "$run/report.json"; fi
          # A failure on any Pi outweighs a run that proves too little.
          if [ "$status" != 0 ] && [ "$worst" != 1 ]; then worst=$status; fi
        done
        if [ "${#reports[@]}" != 0 ]; then
          rolecall matrix "${reports[@]}" --out "$folder" > /dev/null
          printf 'report=%s\nfolder=%s\n' "${reports[0]}" "$folder" >> "$GITHUB_OUTPUT"
          if [ "$UPLOAD" = true ] && { [ "$worst" != 0 ] || grep -q '"status": "fail"' "${reports[@]}"; }; then
            echo "artifact=${folder##*/}" >> "$GITHUB_OUTPUT"
          fi
        fi
        exit "$worst"
    - name: Keep the traces of failures
      if: ${{ !cancelled() && steps.run.outputs.artifact }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.run.outputs.artifact }}
        path: ${{ steps.run.outputs.folder }}
