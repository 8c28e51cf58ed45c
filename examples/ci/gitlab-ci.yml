# Add to .gitlab-ci.yml, and set the variable REQLENS_GIT to the address of your copy of reqlens.
requirements:
  image: rust:1.95
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # Code Quality compares a merge request with the target branch's own report.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0"
    # Where requirements are kept in a submodule:
    # GIT_SUBMODULE_STRATEGY: recursive
    MAX_INCREASE: 40h
  cache:
    key: reqlens
    paths: [.reqlens]
    when: always
  before_script:
    # From `/`, so that your own rust-toolchain.toml does not choose the compiler.
    - (cd / && cargo install --locked --git "$REQLENS_GIT" --root "$CI_PROJECT_DIR/.reqlens" reqlens)
    - export PATH="$CI_PROJECT_DIR/.reqlens/bin:$PATH"
  script:
    - status=0
    - reqlens check --format gitlab > code-quality.json || status=$?
    # The first is set when the pipeline runs on the merged result.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - |
      if [ -n "$base" ]; then
        reqlens diff "$base" --format markdown > effort.md || true
        [ -s effort.md ] || echo "reqlens could not compare the requirements; see the log." > effort.md
        reqlens diff "$base" --max-increase "$MAX_INCREASE" || status=$?
      fi
    - exit "$status"
  artifacts:
    when: always
    expose_as: Effort
    paths: [effort.md]
    reports:
      codequality: code-quality.json
