# shellcheck shell=bash
# Each check starts here: in the clone's root, with uv, and with a scratch folder that goes when it ends.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The checks start Python thousands of times, and bytecode halves each start.
unset PYTHONDONTWRITEBYTECODE

# Installs those of Debian's packages that are missing.
need() {
  if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" -lt $# ]; then
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get -qq -o Acquire::Retries=3 update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get -qq -o Acquire::Retries=3 install --no-install-recommends "$@" >/dev/null
  fi
}

# Goes to a copy of the clone, with nothing built in it.
enter_copy() {
  mkdir "$scratch/clone"
  git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$scratch/clone"
  cd "$scratch/clone"
}

# Prints the lines of one of the README's blocks: `readme_block sh 2` is its second `sh` block.
readme_block() {
  awk -v fence="\`\`\`$1" -v wanted="$2" '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' README.md | grep .
}

need python3-pip python3-dev
[ -x .uv/bin/uv ] || /usr/bin/python3 -m pip install --quiet --root-user-action=ignore --target .uv uv
PATH=$PWD/.uv/bin:$PATH
