name: mazefuzz
description: Check the grid solvers of a project, and show the smallest input that breaks each.

inputs:
  arguments:
    description: Arguments for `mazefuzz check`, split as a shell would. Without a solver, it checks those in pyproject.toml.
    default: ""
  working-directory:
    description: The folder to run in
    default: "."
  out:
    description: The folder for the reports
    default: mazefuzz-out

outputs:
  status:
    description: The exit status of `mazefuzz check`
    value: ${{ steps.check.outputs.status }}

runs:
  using: composite
  steps:
    # It goes into the job's own Python, where a Python adapter finds the project's packages.
    - name: Install mazefuzz
      id: install
      shell: bash
      run: |
        python -m pip install --quiet "$GITHUB_ACTION_PATH"
        python -P "$GITHUB_ACTION_PATH/.github/cache_key.py" >> "$GITHUB_OUTPUT"

    - name: Restore the compiled code
      id: restore
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/mazefuzz-cache
        key: ${{ steps.install.outputs.key }}-${{ github.job }}

    - name: Check
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        OUT: ${{ inputs.out }}
        MAZEFUZZ_CACHE: ${{ runner.temp }}/mazefuzz-cache
      run: |
        status=0
        python -P -c 'import os, shlex, sys; from mazefuzz.cli.app import main
        sys.argv += shlex.split(os.environ["ARGUMENTS"]); main()' check --annotate --out "$OUT" || status=$?
        echo "status=$status" >> "$GITHUB_OUTPUT"
        # The report has the prefix if the project has a summary.md of its own.
        for summary in "$OUT/mazefuzz-summary.md" "$OUT/summary.md"; do
          if [ -f "$summary" ]; then cat "$summary" >> "$GITHUB_STEP_SUMMARY"; break; fi
        done

    # The cache action saves only after a job that passes, and a solver may fail for days.
    - name: Save the compiled code
      if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/mazefuzz-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - name: Fail on a finding
      shell: bash
      env:
        STATUS: ${{ steps.check.outputs.status }}
      run: exit "$STATUS"
