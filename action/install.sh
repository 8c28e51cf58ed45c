#!/usr/bin/env bash
# Builds reqlens from the action's own source, unless it is on the PATH already.
#
#   install.sh plan     names the folder and the cache key
#   install.sh build    builds into that folder, unless the cache has filled it
set -euo pipefail

sources=(Cargo.toml Cargo.lock README.md benches grammar src)
root=$RUNNER_TEMP/reqlens
cd "$GITHUB_ACTION_PATH"

plan() {
  local digest
  if command -v reqlens; then
    return
  fi
  # `hashFiles` sees only the caller's files. A program built with a newer C library may not start.
  digest=$({
    find "${sources[@]}" -type f -exec cksum {} + | LC_ALL=C sort
    getconf GNU_LIBC_VERSION 2>/dev/null || true
  } | git hash-object --stdin)
  echo "key=reqlens-$RUNNER_OS-$RUNNER_ARCH-$digest" >>"$GITHUB_OUTPUT"
  echo "folder=$root/bin" >>"$GITHUB_OUTPUT"
  echo "$root/bin" >>"$GITHUB_PATH"
}

build() {
  local copy
  # Cargo and rustup obey files in every folder above, and the action may lie in the caller's.
  copy=$(mktemp -d "$RUNNER_TEMP/reqlens-source.XXXXXX")
  cp -R "${sources[@]}" "$copy"
  cd "$copy"
  unset RUSTFLAGS RUSTC_WRAPPER RUSTC_WORKSPACE_WRAPPER CARGO_ENCODED_RUSTFLAGS CARGO_TARGET_DIR \
    "${!CARGO_BUILD_@}" "${!CARGO_PROFILE_@}"
  RUSTUP_TOOLCHAIN=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
  export RUSTUP_TOOLCHAIN
  if command -v rustup; then
    rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
  fi
  cargo install --locked --path . --root "$root"
}

"$1"
