#!/usr/bin/env bash
# Annotates the files and writes the job summary. The exit status is left to a later step.
set -euo pipefail

status=0
keep_worst() {
  status=$(($1 > status ? $1 : status))
}

# Prints nothing for the first push to a repository.
default_base() {
  # A pull request's `base.sha` can be stale, which would bill what was merged since.
  jq -r --arg branch "${GITHUB_REF_NAME:-}" '
    if .pull_request then "origin/" + .pull_request.base.ref
    elif .merge_group then .merge_group.base_sha
    elif .before and $branch == .repository.default_branch then .before | select(test("[^0]"))
    else "origin/" + (.repository.default_branch // $branch)
    end' "$GITHUB_EVENT_PATH" | tr -d '\r'
}

paths=()
options=()
while read -r path; do
  if [ -n "$path" ]; then
    paths+=("$path")
    options+=("--project=$path")
  fi
done <<<"${PATHS:-}"
[ -z "$MAX_INCREASE" ] || options+=("--max-increase=$MAX_INCREASE")
[ "$IGNORE_BUDGET" != true ] || options+=(--ignore-budget)

# The long form of "${paths[@]}" is for the bash of macOS, where an empty array is unset.
reqlens check --format github "--fail-on=$FAIL_ON" -- ${paths[@]+"${paths[@]}"} || keep_worst $?

base=${BASE:-$(default_base)}
if [ -n "$base" ]; then
  # `HEAD~0` compares commits, and so leaves out what earlier steps wrote to the folder.
  compare() {
    reqlens diff --format "$1" ${options[@]+"${options[@]}"} -- "$base" HEAD~0
  }
  folder=$(mktemp -d "$RUNNER_TEMP/reqlens.XXXXXX")
  compare markdown >"$folder/report.md" 2>"$folder/messages" || keep_worst $?
  sed -e 's/%/%25/g' -e 's/^error: /::error title=reqlens::/' \
    -e 's/^warning: /::warning title=reqlens::/' "$folder/messages"
  if [ -s "$folder/report.md" ]; then
    { compare json 2>/dev/null || true; } |
      jq -r '"delta=\(.delta)", "rows=\([.projects[].rows[]] | length)"' | tr -d '\r' >>"$GITHUB_OUTPUT"
  else
    # Indented, the message is shown as it is.
    { printf '### reqlens could not compare the requirements\n\n' && sed 's/^/    /' "$folder/messages"; } \
      >"$folder/report.md"
  fi
  cat "$folder/report.md" >>"$GITHUB_STEP_SUMMARY"
  echo "report=$folder/report.md" >>"$GITHUB_OUTPUT"
fi
echo "status=$status" >>"$GITHUB_OUTPUT"
