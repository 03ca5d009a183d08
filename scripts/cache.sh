#!/bin/sh
# The slow half of an installed bin/patchbay, which runs it in the background: cache.sh JAVA FOLDER
# prepares a quick start for that JVM in FOLDER, unless another process is at work there.
set -eu

build=$(CDPATH='' cd -P -- "${0%/*}/.." && pwd)
# shellcheck source=scripts/runtime.sh
. "$build/libexec/runtime.sh"

# is_outdated LINK: what it led to is gone, or has been replaced.
is_outdated() {
  [ ! -e "$1" ] || [ "$1" -nt "$1-date" ] || [ "$1" -ot "$1-date" ]
}

start_work "$2" || fail "cannot write to $2"
try_lock || exit 0
prepare_runtime "$1" "$2"
for old in "$2"/jdk-*; do
  if is_outdated "$old/java" || is_outdated "$old/jar"; then rm -rf "$old"; fi
done
