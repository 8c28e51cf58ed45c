# Add to .gitlab-ci.yml, and set the variable REQLENS_GIT to the address of your copy of reqlens.
requirements:
  image: rust:1.95
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # Code Quality compares a merge request with the target branch's own report.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0"
    MAX_INCREASE: 40h
  cache:
    key: reqlens
    paths: [.reqlens]
    when: always
  before_script:
    - cargo install --locked --git "$REQLENS_GIT" --root .reqlens reqlens
    - export PATH="$PWD/.reqlens/bin:$PATH"
  script:
    - status=0
    - reqlens check --format gitlab > code-quality.json || status=$?
    # The first is set when the pipeline runs on the merged result.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - |
      if [ -n "$base" ]; then
        reqlens diff "$base" --format markdown > effort.md || true
        reqlens diff "$base" --max-increase "$MAX_INCREASE" || status=$?
      fi
    - exit "$status"
  artifacts:
    when: always
    expose_as: Effort
    paths: [effort.md]
    reports:
      codequality: code-quality.json
