#!/usr/bin/env bash
# Keeps one comment on the pull request up to date.
set -euo pipefail

# On Windows jq ends its lines with a carriage return.
query() {
  jq -r "$@" | tr -d '\r'
}

number=$(query '.pull_request.number // empty' "$GITHUB_EVENT_PATH")
if [ "$COMMENT" != true ] || [ -z "$number" ]; then
  exit 0
fi
key=${KEY//[^[:alnum:]]/_}
marker="<!-- reqlens: ${key:0:100} -->"
commit=$(query '.pull_request.head.sha' "$GITHUB_EVENT_PATH")
issues=repos/$GITHUB_REPOSITORY/issues
folder=$(mktemp -d "$RUNNER_TEMP/reqlens.XXXXXX")
id=

# Sets `status`, which is 000 for no answer. The token goes through stdin, where other processes
# cannot see it.
api() {
  : >"$folder/headers"
  : >"$folder/reply"
  status=$(curl --silent --max-time 60 --request "$1" --header @- \
    --header 'Accept: application/vnd.github+json' --header 'Content-Type: application/json' \
    --dump-header "$folder/headers" --output "$folder/reply" --write-out '%{http_code}' \
    "${@:3}" "$GITHUB_API_URL/$2" <<<"Authorization: Bearer $TOKEN") || status=000
  [[ $status == 2* ]]
}

header() {
  tr -d '\r' <"$folder/headers" | grep -i "^$1: *[0-9]*$" | tr -dc 0-9 || true
}

# GitHub answers 403 both for a missing permission and for a rate limit.
is_rate_limited() {
  [ "$status" = 429 ] || { [ "$status" = 403 ] && grep -qi 'rate limit' "$folder/reply"; }
}

# The seconds to wait after this many tries. It fails where another try cannot help.
pause_after() {
  if [ -n "$(header retry-after)" ]; then
    header retry-after
  elif is_rate_limited && [ "$(header x-ratelimit-remaining)" = 0 ]; then
    echo $(($(header x-ratelimit-reset) - $(date +%s) + 1))
  elif is_rate_limited; then
    echo $((30 << $1))
  else
    [[ $status == 000 || $status == 408 || $status == 5* ]] && echo $((1 << $1))
  fi
}

retry() {
  local tries=1 pause
  until "$@"; do
    pause=$(pause_after $tries) && ((tries < 4 && pause <= 120)) || return 1
    sleep $((pause > 0 ? pause : 1))
    tries=$((tries + 1))
  done
}

# Sets `id`. Anyone can write the marker, so the author must be the token's owner or, for a
# workflow's own token, which has none and is refused here, a bot.
find_comment() {
  local owner='' page=1
  if api GET user; then
    owner=$(query .login "$folder/reply")
  elif [ "$status" != 403 ] || is_rate_limited; then
    return 1
  fi
  while api GET "$issues/$number/comments?per_page=100&page=$page"; do
    # shellcheck disable=SC2016
    id=$(query --arg marker "$marker" --arg owner "$owner" '
      map(select(if $owner == "" then .user.type == "Bot" else .user.login == $owner end)
        | select(.body // "" | startswith($marker)))[0].id // empty' "$folder/reply")
    if [ -n "$id" ] || [ "$(query 'length < 100' "$folder/reply")" != false ]; then
      return 0
    fi
    page=$((page + 1))
  done
  return 1
}

# Each try looks for the comment again, because a request that seemed to fail may have added it.
post() {
  find_comment || return
  jq --raw-input --slurp '{body: .}' "$folder/body" >"$folder/request"
  if [ -n "$id" ]; then
    api PATCH "$issues/comments/$id" --data-binary "@$folder/request"
  # A pull request that leaves the requirements alone needs no comment.
  elif [ "$HAS_NEWS" = true ]; then
    api POST "$issues/$number/comments" --data-binary "@$folder/request"
  fi
}

write_outdated() {
  printf '%s\n%s\n' "$marker" \
    "reqlens has no figures here for $commit; see the run's summary and log." >"$folder/body"
}

# The comment names its commit, so one that no later run can reach does not pass for current.
if [ -n "$REPORT" ]; then
  { echo "$marker" && cat "$REPORT" && printf '\nThese figures are for %s.\n' "$commit"; } >"$folder/body"
else
  write_outdated
fi
if retry post; then
  exit 0
fi

said=$(query '.message // empty' "$folder/reply" 2>/dev/null | head -n 1) || said=
level=warning
problem="GitHub answered with status $status${said:+ (${said//%/%25})}."
if [ "$status" = 000 ]; then
  problem="GitHub did not answer."
elif [ "$status" = 403 ] && ! is_rate_limited; then
  [ -n "$id" ] || level=notice
  problem+=" A comment needs \`pull-requests: write\`, which a fork's token never has."
fi
# GitHub may have refused only this text.
if [ -n "$id" ] && ! { ! is_rate_limited && write_outdated && post; }; then
  problem+=" The comment on the pull request is out of date."
fi
echo "::$level title=reqlens::The report is in the job summary only. $problem"
printf '\nThe comment was not written. %s\n' "$problem" >>"$GITHUB_STEP_SUMMARY"
