# shellcheck shell=sh
# Finds or installs the programs that the tests and benchmarks need. Set $root to the checkout,
# source this file, and call one of the require_ functions.
#
# Each puts its program on PATH: the one already installed if it fits, else one from conda-forge
# (kept in .tools/) or, for root, from Debian. Failing that, it says what to do and returns non-zero.

tools=${root:?set root to the checkout before sourcing toolchain.sh}/.tools

# require_node MIN_MAJOR
require_node() {
  node_is_at_least "$1" && return
  use_tools_in "$tools/node-$1/bin" node_is_at_least "$1" && return
  install_from_conda_forge "node-$1" "nodejs>=$1" &&
    use_tools_in "$tools/node-$1/bin" node_is_at_least "$1" && return
  debian_offers nodejs "$1" && install_from_debian nodejs npm &&
    use_tools_in /usr/bin node_is_at_least "$1" && return
  explain_missing "Node.js $1 or newer"
}

require_nginx() {
  has nginx && return
  use_tools_in /usr/sbin has nginx && return
  use_tools_in "$tools/nginx/bin" has nginx && return
  install_from_conda_forge nginx nginx && use_tools_in "$tools/nginx/bin" has nginx && return
  install_from_debian nginx && use_tools_in /usr/sbin has nginx && return
  explain_missing nginx
}

require_chromium() {
  has chromium || has chromium-browser || has google-chrome || install_from_debian chromium ||
    explain_missing Chromium
}

# Debian's pgvector comes only with its newer releases, so conda-forge has both.
require_postgres() {
  has_pgvector && return
  use_tools_in "$tools/postgres/bin" has_pgvector && return
  install_from_conda_forge postgres postgresql pgvector &&
    use_tools_in "$tools/postgres/bin" has_pgvector && return
  explain_missing "PostgreSQL with pgvector"
}

has_pgvector() {
  has initdb && has pg_config && [ -f "$(pg_config --sharedir)/extension/vector.control" ]
}

has() {
  command -v "$1" >/dev/null
}

node_is_at_least() {
  has node && has npm && [ "$(node -p 'parseInt(process.versions.node)')" -ge "$1" ]
}

# use_tools_in FOLDER TEST...: puts FOLDER first on PATH, if that makes TEST pass.
use_tools_in() {
  [ -d "$1" ] || return 1
  path_before=$PATH
  export PATH="$1:$PATH"
  shift
  "$@" && return
  PATH=$path_before
  return 1
}

# install_from_conda_forge FOLDER_NAME PACKAGE...
install_from_conda_forge() {
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  prefix=${tools:?}/$1
  shift
  echo "Installing $* from conda-forge into $prefix" >&2
  rm -rf "$prefix"
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" \
    </dev/null >&2
}

can_use_apt() {
  has apt-get && [ "$(id -u)" -eq 0 ] || return 1
  [ -n "${apt_is_updated:-}" ] || apt-get update -qq </dev/null >&2 || return 1
  apt_is_updated=true
}

# debian_offers PACKAGE MIN_VERSION
debian_offers() {
  can_use_apt || return 1
  offered=$(LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
  [ -n "$offered" ] && dpkg --compare-versions "$offered" ge "$2"
}

# install_from_debian PACKAGE...
install_from_debian() {
  can_use_apt || return 1
  echo "Installing $* from Debian's packages" >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" </dev/null >&2
}

explain_missing() {
  echo "Could not find or install $1. Put it on PATH, or install micromamba, mamba or conda" \
    "so that it can be installed into .tools/." >&2
  return 1
}
