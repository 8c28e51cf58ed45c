#!/usr/bin/env bash
# Turns one platform's wheel into its release files: the wheel, an archive and a .vsix.
#
#   .github/package.sh FOLDER-WITH-THE-WHEEL PLATFORM OUT
#
# PLATFORM is VS Code's name for it, such as linux-x64 or win32-x64.
set -euo pipefail

source=$(cd "$(dirname "$0")/.." && pwd)
wheels=$(cd "$1" && pwd)
platform=$2
mkdir -p "$3"
out=$(cd "$3" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

if [[ $platform == win32-* ]]; then
  python=python scripts=env/Scripts program=reqlens.exe format=zip
else
  python=python3 scripts=env/bin program=reqlens format=gztar
fi
"$python" -m venv env
"$scripts/python" -m pip install --quiet --no-index --find-links "$wheels" reqlens
if [[ $platform == win32-* ]] && grep -qia 'vcruntime140\.dll' "$scripts/$program"; then
  echo "$program needs the Visual C++ runtime; build it with .cargo/config.toml and no RUSTFLAGS" >&2
  exit 1
fi
"$scripts/$program" init trial
"$scripts/$program" estimate trial
cp "$wheels"/*.whl "$out"

version=$("$scripts/$program" --version | tr -d '\r' | cut -d ' ' -f 2)
name=reqlens-$version-$platform
mkdir -p "$name/completions"
cp "$scripts/$program" "$source/LICENSE" "$source/README.md" "$name"
(cd "$source" && "$python" .github/licenses.py) >"$name/THIRD-PARTY.txt"
for file in bash:reqlens.bash zsh:_reqlens fish:reqlens.fish powershell:reqlens.ps1; do
  "$name/$program" completions "${file%%:*}" >"$name/completions/${file#*:}"
done
"$python" -c 'import shutil, sys; shutil.make_archive(*sys.argv[1:])' "$out/$name" "$format" . "$name"

cd "$source/editors/vscode"
npm ci --ignore-scripts
REQLENS_BIN=$scratch/$name/$program npm run package -- "$platform"
mv "reqlens-$platform.vsix" "$out"
