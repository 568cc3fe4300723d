name: Planwalk
description: Explain an OpenTofu or Terraform plan in one pull request comment, and gate on what its apply would do.
branding:
  icon: git-pull-request
  color: purple

inputs:
  files:
    description: The plan JSON and whatever goes with it, or a folder of many stacks. One path a line.
    default: plan.json
  working-directory:
    description: The folder that those paths start from.
    default: .
  fail-on:
    description: The conditions of --fail-on, between spaces or commas. Leave it empty never to gate.
    default: high
  accept:
    description: Addresses that the gate lets through. One a line.
    default: ''
  only:
    description: opentofu or pulumi, to leave the other engine out.
    default: ''
  name:
    description: Names the comment and the artifact. Give each use in one pull request its own.
    default: planwalk
  comment:
    description: Whether to comment on the pull request, true or false.
    default: 'true'
  report:
    description: What the attached HTML report holds. values (with secrets hidden), structure, or none for no report.
    default: values
  token:
    description: A token that may write pull requests.
    default: ${{ github.token }}

outputs:
  status:
    description: The exit status. 0 is a pass, 1 is input that cannot be used, and 2 is a condition that was met.
    value: ${{ steps.analyze.outputs.status }}
  markdown:
    description: The path of the comment's text.
    value: ${{ steps.analyze.outputs.markdown }}

runs:
  using: composite
  steps:
    - id: build
      name: Build Planwalk
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        [ -d node_modules ] || npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run prepare

    # Inputs reach the scripts through the environment, so that no shell reads them.
    - id: analyze
      name: Analyze the plan
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        PLANWALK_FILES: ${{ inputs.files }}
        PLANWALK_DIRECTORY: ${{ inputs.working-directory }}
        PLANWALK_FAIL_ON: ${{ inputs.fail-on }}
        PLANWALK_ACCEPT: ${{ inputs.accept }}
        PLANWALK_ONLY: ${{ inputs.only }}
        PLANWALK_REPORT: ${{ inputs.report }}
      run: node --import tsx src/action/analyze.ts

    - id: attach
      name: Attach the report
      if: steps.analyze.outputs.report != ''
      # The comment and the gate do not depend on it.
      continue-on-error: true
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.analyze.outputs.report }}
        overwrite: true

    - id: publish
      name: Comment and gate
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        PLANWALK_STATUS: ${{ steps.analyze.outputs.status }}
        PLANWALK_MARKDOWN: ${{ steps.analyze.outputs.markdown }}
        PLANWALK_REPORT_URL: ${{ steps.attach.outputs.artifact-url }}
        PLANWALK_FAIL_ON: ${{ inputs.fail-on }}
        PLANWALK_NAME: ${{ inputs.name }}
        PLANWALK_COMMENT: ${{ inputs.comment }}
        PLANWALK_TOKEN: ${{ inputs.token }}
      run: node --import tsx src/action/publish.ts
