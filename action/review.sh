#!/usr/bin/env bash
# Annotates the files and writes the job summary. The exit status is left to a later step.
set -euo pipefail

status=0
keep_worst() {
  status=$(($1 > status ? $1 : status))
}

event() {
  jq -r "($1) // empty" "$GITHUB_EVENT_PATH" | tr -d '\r'
}

notice() {
  echo "::notice title=reqlens::$*"
}

# Fetches a commit that no branch has. Nothing is checked out, so none of its code can run.
obtain() {
  git cat-file -e "$1" 2>/dev/null ||
    git fetch --quiet --no-tags --no-recurse-submodules origin "$1"
}

# Sets `base`. It stays empty where a push has nothing to be compared with.
choose_base() {
  local main before
  main=$(event .repository.default_branch)
  before=$(event .before)
  if [ "$(event .pull_request.merged)" = true ]; then
    base=$(event .pull_request.base.sha)
  elif [ -n "$proposed" ]; then
    # Until the merge, `base.sha` can be stale, which would bill what was merged since.
    base=origin/$(event .pull_request.base.ref)
  elif [ -n "$(event .merge_group)" ]; then
    base=$(event .merge_group.base_sha)
  elif [ -z "$before" ] || [ "$GITHUB_REF_NAME" != "$main" ]; then
    base=origin/${main:-$GITHUB_REF_NAME}
  elif [[ $before != *[^0]* ]]; then
    notice "This is the first push to the branch, so there is nothing to compare it with."
  elif obtain "$before"; then
    # After a force-push the two may share an older commit, or none.
    base=$before
    options+=(--no-merge-base)
  else
    notice "The commit before this push, $before, is gone, so the push is only checked."
  fi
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

# `HEAD~0` compares commits, and so leaves out what earlier steps wrote to the folder.
head=HEAD~0
proposed=$(event .pull_request.head.sha)
# A shallow checkout of the merge lacks the proposed commit, but still names it as a parent.
if [ -z "$proposed" ] || git merge-base --is-ancestor "$proposed" HEAD 2>/dev/null ||
  grep -qx "parent $proposed" <<<"$(git cat-file commit HEAD)"; then
  # The long form of "${paths[@]}" is for the bash of macOS, where an empty array is unset.
  reqlens check --format github "--fail-on=$FAIL_ON" -- ${paths[@]+"${paths[@]}"} || keep_worst $?
else
  # As for `pull_request_target`, which checks out the base.
  head=$proposed
  obtain "$head" || echo "::error title=reqlens::The pull request's commit could not be fetched."
  notice "The pull request is not checked out, so it is priced but not annotated."
fi

base=${BASE:-}
[ -n "$base" ] || choose_base
if [ -n "$base" ]; then
  compare() {
    reqlens diff --format "$1" ${options[@]+"${options[@]}"} -- "$base" "$head"
  }
  folder=$(mktemp -d "$RUNNER_TEMP/reqlens.XXXXXX")
  outcome=0
  compare markdown >"$folder/report.md" 2>"$folder/messages" || outcome=$?
  keep_worst $outcome
  sed -e 's/%/%25/g' -e 's/^error: /::error title=reqlens::/' \
    -e 's/^warning: /::warning title=reqlens::/' "$folder/messages"
  if [ -s "$folder/report.md" ]; then
    { compare json 2>/dev/null || true; } |
      jq -r --argjson outcome $outcome '"delta=\(.delta)", "scope=\([.projects[].scope] | add)",
        "has-news=\($outcome == 2 or any(.projects[]; .rows != []))"' | tr -d '\r' >>"$GITHUB_OUTPUT"
  else
    echo has-news=true >>"$GITHUB_OUTPUT"
    # Indented, the message is shown as it is.
    { printf '### reqlens could not compare the requirements\n\n' && sed 's/^/    /' "$folder/messages"; } \
      >"$folder/report.md"
  fi
  cat "$folder/report.md" >>"$GITHUB_STEP_SUMMARY"
  echo "report=$folder/report.md" >>"$GITHUB_OUTPUT"
fi
echo "status=$status" >>"$GITHUB_OUTPUT"
