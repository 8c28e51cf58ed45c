# shellcheck shell=bash
# Sourced by `integrations` and `install`. Puts their tools on the PATH, and installs those that
# are missing into REQLENS_CI_CACHE. It needs Python 3, npm and micromamba.

cache=${REQLENS_CI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/reqlens-ci}

# Runs an installer with a folder and packages, unless that has been done. Prints the folder.
provide() {
  local folder
  folder=$cache/$1-$(echo "$*" | cksum | cut -d ' ' -f 1)
  if [ ! -e "$folder/.complete" ]; then
    rm -rf "$folder" && mkdir -p "$cache" && "$1" "$folder" "${@:2}" >&2 || return
    touch "$folder/.complete"
  fi
  echo "$folder"
}

from_conda() {
  micromamba create --quiet --yes --prefix "$1" --override-channels -c conda-forge "${@:2}"
}

from_pypi() {
  python3 -m venv "$1" && "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

# Unpacks one package, without its dependencies.
from_npm() {
  mkdir "$1" && (cd "$1" && npm pack --silent "$2" && tar xzf ./*.tgz)
}

programs=$(provide from_conda actionlint=1.7 shellcheck=0.11 cargo-deny=0.19 jq)
python=$(provide from_pypi check-jsonschema==0.40.0 maturin==1.17.3 pre-commit==4.7.0 \
  PyYAML==6.0.5 ruff==0.17.8)
PATH=$python/bin:$programs/bin:$PATH
