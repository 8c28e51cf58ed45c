#!/usr/bin/env bash
# Builds reqlens from the action's own source, unless it is on the PATH already.
set -euo pipefail

if ! command -v reqlens; then
  cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/reqlens"
  echo "$RUNNER_TEMP/reqlens/bin" >>"$GITHUB_PATH"
fi
