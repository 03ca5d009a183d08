#!/bin/sh
# The slow half of ./patchbay: build.sh JAVA builds whatever is missing, and prints the folder that
# is ready for that JVM. Progress goes to stderr.
#
#   .build/current            names the latest build, and is dated when the sources were last read
#   .build/build-SUM/         the jars and flags made from the sources with that checksum
#   .build/build-SUM/pids     the processes that were started from it
#   .build/build-SUM/jdk-SUM/ the class-data archive for one JDK; see runtime.sh
#
# Everything is made in a private folder and then renamed into place, and nothing in place is ever
# rebuilt. So a killed build leaves nothing half done, and a running Patchbay keeps its files.
set -eu

root=$(CDPATH='' cd -P -- "${0%/*}/.." && pwd)
builds=$root/.build
# shellcheck source=scripts/runtime.sh
. "$root/scripts/runtime.sh"

wait_for_lock() {
  try_lock && return
  say "waiting for another build to finish"
  until try_lock; do sleep 1; done
}

# Building a copy keeps edits made meanwhile, and other Maven runs in target/, out of the result.
copy_sources() {
  : >"$work/current"
  mkdir -p "$work/project/src"
  cp -R "$root/src/main" "$work/project/src/"
  cp "$root/pom.xml" "$root/jvm.options" "$work/project/"
  build=$builds/build-$(cd "$work/project" && find . -type f -exec cksum {} + | LC_ALL=C sort | checksum)
}

compile() {
  say "building (the first build also downloads the libraries)"
  maven=$(command -v mvn) || maven=$root/mvnw
  # Some builds of Maven print a colour code on exit even when they have printed nothing else.
  export MAVEN_OPTS="-Djansi.noreset=true ${MAVEN_OPTS:-}"
  (cd "$work/project" && "$maven" --batch-mode --quiet -Dmaven.test.skip=true package >&2) ||
    fail "the build failed; see Maven's messages above"
  mkdir "$work/build"
  for product in target/patchbay.jar target/lib jvm.options; do
    if [ -e "$work/project/$product" ]; then mv "$work/project/$product" "$work/build/"; fi
  done
  [ -d "$build" ] || mv "$work/build" "$build"
}

make_current() {
  echo "${build##*/}" >"$work/name"
  touch -r "$work/current" "$work/name"
  mv -f "$work/name" "$builds/current"
}

is_in_use() {
  [ -f "$1/pids" ] || return 1
  while read -r pid; do
    if kill -0 "$pid" 2>/dev/null || [ -d "/proc/$pid" ]; then return 0; fi
  done <"$1/pids"
  return 1
}

remove_unused_builds() {
  # The build that was current until now stays: a launcher may be just about to use it.
  previous=$builds/$(cat "$builds/current" 2>/dev/null || true)
  for old in "$builds"/build-*; do
    [ "$old" = "$build" ] || [ "$old" = "$previous" ] || is_in_use "$old" || rm -rf "$old"
  done
}

start_work "$builds" || fail "cannot write to $builds, where builds are kept"
wait_for_lock

copy_sources
[ -d "$build" ] || compile
prepare_runtime "$1" "$build"

remove_unused_builds
make_current
printf '%s\n' "$runtime"
