name: Tracehound gate
description: Fails the job when Android benchmarks got slower, and says why and in which commit.
branding: { icon: activity, color: orange }

inputs:
  path:
    description: The output folder of Macrobenchmark or Microbenchmark, or a ZIP of it.
    required: true
  mapping:
    description: The app's R8 mapping.txt, so that causes show the original names. By default, the one under `path`.
  server:
    description: The address of a Tracehound server. Without one, the baseline's last builds are kept in GitHub's cache.
  api-key:
    description: The server's key.
  workspace:
    description: The server's workspace.
  branch:
    description: The branch to compare with. By default, the pull request's target, or else the default branch.
  config:
    description: The file of rules and budgets. By default, the nearest tracehound.yaml.
  label:
    description: This job's name in the comment. By default, the values of its matrix.
  comment:
    description: Whether to keep a comment up to date on the pull request.
    default: 'true'
  token:
    description: The token to comment with. It needs the right to write to pull requests.
    default: ${{ github.token }}
  inconclusive:
    description: What an inconclusive gate does to the job, which is `warn` or `fail`.
    default: warn
  args:
    description: Further arguments of `tracehound gate`. Quotes group words, and nothing is expanded.
  working-directory:
    description: The app's checkout, to which the other paths are relative.
    default: .

outputs:
  verdict:
    description: pass, fail or inconclusive. It is empty if the gate could not run.
    value: ${{ steps.gate.outputs.verdict }}
  reports:
    description: A folder with gate.html, gate.md and gate.xml.
    value: ${{ steps.gate.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Look for Node
      id: node
      shell: bash
      run: |
        recent='const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 100 + minor >= 2019 ? 0 : 1)'
        if command -v npm >/dev/null && node -e "$recent"; then echo found=true >> "$GITHUB_OUTPUT"; fi

    - if: steps.node.outputs.found != 'true'
      uses: actions/setup-node@v4
      with: { node-version: 22 }

    - name: Install Tracehound
      shell: bash
      run: sh "$GITHUB_ACTION_PATH/scripts/install-for-ci.sh"

    - name: Prepare
      id: prepare
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TRACEHOUND_PATH: ${{ inputs.path }}
        TRACEHOUND_FOLDER: ${{ inputs.working-directory }}
        TRACEHOUND_BRANCH: ${{ inputs.branch }}
        TRACEHOUND_LABEL: ${{ inputs.label }}
        TRACEHOUND_MATRIX: ${{ toJSON(matrix) }}
      run: node "$GITHUB_ACTION_PATH/dist/cli/pipelines/github-action.js" prepare

    - name: Restore the baseline
      if: inputs.server == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.prepare.outputs.folder }}
        key: ${{ steps.prepare.outputs.key }}${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.prepare.outputs.key }}

    - name: Gate
      id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TRACEHOUND_PATH: ${{ inputs.path }}
        TRACEHOUND_FOLDER: ${{ inputs.working-directory }}
        TRACEHOUND_BRANCH: ${{ inputs.branch }}
        TRACEHOUND_LABEL: ${{ inputs.label }}
        TRACEHOUND_MATRIX: ${{ toJSON(matrix) }}
        TRACEHOUND_SERVER: ${{ inputs.server }}
        TRACEHOUND_WORKSPACE: ${{ inputs.workspace }}
        TRACEHOUND_MAPPING: ${{ inputs.mapping }}
        TRACEHOUND_CONFIG: ${{ inputs.config }}
        TRACEHOUND_COMMENT: ${{ inputs.comment }}
        TRACEHOUND_INCONCLUSIVE: ${{ inputs.inconclusive }}
        TRACEHOUND_ARGS: ${{ inputs.args }}
        SMARTPERFETTO_API_KEY: ${{ inputs.api-key || env.SMARTPERFETTO_API_KEY }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: node "$GITHUB_ACTION_PATH/dist/cli/pipelines/github-action.js" gate

    # A build that failed is kept too, or every later pull request would fail for it.
    - name: Save the baseline
      if: always() && steps.gate.outputs.keeps == 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.prepare.outputs.folder }}
        key: ${{ steps.prepare.outputs.key }}${{ github.run_id }}-${{ github.run_attempt }}
