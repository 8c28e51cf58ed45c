name: reqlens
description: Lints .req requirements and shows what a pull request costs in hours
branding:
  icon: clock
  color: blue

inputs:
  paths:
    description: The folders of the projects, one a line. The default is the whole repository.
    default: ""
  base:
    description: The revision to compare with. The default is the pull request's target branch.
    default: ""
  max-increase:
    description: Fail when a project's scope grows by more than this, such as 40h or 5%.
    default: ""
  ignore-budget:
    description: Set to true to pass a change that takes a project over its Budget.
    default: "false"
  fail-on:
    description: The least severity that fails the check, which is error, warning or hint.
    default: error
  comment:
    description: Set to false to write only the job summary.
    default: "true"
  comment-key:
    description: Tells comments apart where one pull request runs this action more than once.
    default: default
  working-directory:
    description: The folder that the repository is checked out in.
    default: .
  token:
    description: A token that may write comments on pull requests.
    default: ${{ github.token }}

outputs:
  delta:
    description: The change in hours, summed over the projects.
    value: ${{ steps.review.outputs.delta }}
  scope:
    description: The part of delta that is a change of scope, which max-increase judges.
    value: ${{ steps.review.outputs.scope }}
  report:
    description: The path of the Markdown report.
    value: ${{ steps.review.outputs.report }}

runs:
  using: composite
  steps:
    - name: Look for reqlens
      id: plan
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" plan

    - name: Restore reqlens
      id: restore
      if: ${{ steps.plan.outputs.key }}
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.folder }}

    - name: Build reqlens
      if: ${{ steps.plan.outputs.key && steps.restore.outputs.cache-hit != 'true' }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" build

    # `actions/cache` itself would save nothing after a failed gate.
    - name: Save reqlens
      if: ${{ steps.plan.outputs.key && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.folder }}

    - name: Check and compare
      id: review
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        BASE: ${{ inputs.base }}
        MAX_INCREASE: ${{ inputs.max-increase }}
        IGNORE_BUDGET: ${{ inputs.ignore-budget }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: bash "$GITHUB_ACTION_PATH/action/review.sh"

    # Also after a failed build, so that an earlier figure does not stay.
    - name: Comment
      if: ${{ !cancelled() }}
      shell: bash
      env:
        COMMENT: ${{ inputs.comment }}
        KEY: ${{ inputs.comment-key }}
        TOKEN: ${{ inputs.token }}
        REPORT: ${{ steps.review.outputs.report }}
        HAS_NEWS: ${{ steps.review.outputs.has-news }}
      run: bash "$GITHUB_ACTION_PATH/action/comment.sh"

    # Failing comes last, so that the reviewer has the report either way.
    - name: Pass or fail
      shell: bash
      env:
        STATUS: ${{ steps.review.outputs.status }}
      run: exit "$STATUS"
