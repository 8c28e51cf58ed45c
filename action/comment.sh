#!/usr/bin/env bash
# Keeps one comment on the pull request up to date.
set -euo pipefail

number=$(jq -r '.pull_request.number // empty' "$GITHUB_EVENT_PATH" | tr -d '\r')
if [ "$COMMENT" != true ] || [ -z "$number" ] || [ -z "$REPORT" ]; then
  exit 0
fi
key=${KEY//[^[:alnum:]]/_}
marker="<!-- reqlens: ${key:0:100} -->"
issues=repos/$GITHUB_REPOSITORY/issues

# The token goes through stdin, where other processes cannot see it.
api() {
  curl --silent --fail --max-time 60 --request "$1" --header @- \
    --header 'Accept: application/vnd.github+json' --header 'Content-Type: application/json' \
    "${@:3}" "$GITHUB_API_URL/$2" <<<"Authorization: Bearer $TOKEN"
}

# Anyone can write the marker, so the author must be the token's owner or, for a workflow's own
# token, which has none, a bot.
find_comment() {
  local owner page=1 comments id
  owner=$(api GET user | jq -r .login | tr -d '\r') || owner=
  while :; do
    comments=$(api GET "$issues/$number/comments?per_page=100&page=$page") || return
    id=$(jq -r --arg marker "$marker" --arg owner "$owner" '
      map(select(if $owner == "" then .user.type == "Bot" else .user.login == $owner end)
        | select(.body // "" | startswith($marker)))[0].id // empty' <<<"$comments" | tr -d '\r')
    if [ -n "$id" ] || [ "$(jq 'length < 100' <<<"$comments" | tr -d '\r')" != false ]; then
      echo "$id"
      return
    fi
    page=$((page + 1))
  done
}

post() {
  local id
  id=$(find_comment) || return
  jq --raw-input --slurp --arg marker "$marker" '{body: ($marker + "\n" + .)}' "$REPORT" >"$REPORT.json"
  if [ -n "$id" ]; then
    api PATCH "$issues/comments/$id" --data-binary "@$REPORT.json" >/dev/null
  # A pull request that leaves the requirements alone needs no comment.
  elif [ "${ROWS:-0}" != 0 ]; then
    api POST "$issues/$number/comments" --data-binary "@$REPORT.json" >/dev/null
  fi
}

post || echo "::notice title=reqlens::The report is in the job summary only." \
  "A comment needs \`pull-requests: write\`, which a fork's token never has."
