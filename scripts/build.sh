#!/bin/sh
# The slow half of ./patchbay: build.sh JAVA builds whatever is missing, and prints the folder that
# is ready for that JVM. Progress goes to stderr.
#
#   .build/current            names the latest build, and is dated when the sources were last read
#   .build/build-SUM/         the jars and flags made from the sources with that checksum
#   .build/build-SUM/pids     the processes that were started from it
#   .build/build-SUM/jdk-SUM/ the class-data archive for one JDK
#
# Everything is made in a private folder and then renamed into place, and nothing in place is ever
# rebuilt. So a killed build leaves nothing half done, and a running Patchbay keeps its files.
set -eu

case $1 in /*) java=$1 ;; *) java=$PWD/$1 ;; esac
root=$(CDPATH='' cd -P -- "${0%/*}/.." && pwd)
builds=$root/.build
work=$builds/work-$$
lock=$builds/lock

say() {
  printf 'patchbay: %s\n' "$1" >&2
}

fail() {
  say "$1"
  exit 1
}

checksum() {
  cksum | tr -s ' \t' '--'
}

is_running() {
  kill -0 "$1" 2>/dev/null || [ -d "/proc/$1" ]
}

require_java_17() {
  java_version=$("$java" -version 2>&1) || fail "$java does not run: $java_version"
  major=$(echo "$java_version" | sed -n 's/.* version "\(1\.\)\{0,1\}\([0-9]*\).*/\2/p' | head -n 1)
  [ "${major:-0}" -ge 17 ] ||
    fail "$java is Java ${major:-of an unknown version}, and Patchbay needs 17 or newer. Install a newer JDK, or point JAVA_HOME at one."
}

# The lock only saves work: two builds at once would both be correct.
take_lock() {
  waiting=false
  until ln -s $$ "$lock" 2>/dev/null; do
    # The holder's id may since have gone to some other program.
    if ps -ww -o args= -p "$(readlink "$lock")" 2>/dev/null | grep -q 'build\.sh'; then
      $waiting || say "waiting for another build to finish"
      waiting=true
      sleep 1
    else
      rm -f "$lock"
    fi
  done
}

clean_up() {
  rm -rf "$work"
  if [ "$(readlink "$lock")" = $$ ]; then rm -f "$lock"; fi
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

run_java() {
  "$java" "@$build/jvm.options" "-XX:ErrorFile=$work/runtime/crash.log" -cp "$build/patchbay.jar" "$@"
}

# A static archive, unlike a dynamic one, can also hold libraries compiled for Java 5.
# Where the path has a space in it, JDK 17 archives only its own classes, and starts are slower.
dump_archive() {
  run_java -Xshare:dump "-XX:SharedClassListFile=$1" "-XX:SharedArchiveFile=$work/runtime/classes.jsa"
}

archive_classes() {
  run_java "-XX:DumpLoadedClassList=$work/classes.txt" dev.patchbay.cli.Rehearsal || return 1
  dump_archive "$work/classes.txt" && return
  # Now and then JDK 17 crashes while it archives lambdas. The classes alone give most of the gain.
  grep -v '^@lambda-proxy' "$work/classes.txt" >"$work/no-lambdas.txt"
  dump_archive "$work/no-lambdas.txt"
}

prepare_runtime() {
  say "preparing a quick start on Java $major"
  mkdir "$work/runtime"
  if ! archive_classes >"$work/runtime/archive.log" 2>&1; then
    rm -f "$work/runtime/classes.jsa"
    say "running without a class-data archive, so starts are slower; see $runtime/archive.log"
  fi
  ln -s "$java" "$work/runtime/java"
  ln -s "$build/patchbay.jar" "$work/runtime/jar"
  [ -d "$runtime" ] || mv "$work/runtime" "$runtime"
}

make_current() {
  echo "${build##*/}" >"$work/name"
  touch -r "$work/current" "$work/name"
  mv -f "$work/name" "$builds/current"
}

is_in_use() {
  [ -f "$1/pids" ] || return 1
  while read -r pid; do
    if is_running "$pid"; then return 0; fi
  done <"$1/pids"
  return 1
}

remove_leftovers() {
  # The build that was current until now stays: a launcher may be just about to use it.
  previous=$builds/$(cat "$builds/current" 2>/dev/null || true)
  for old in "$builds"/build-*; do
    [ "$old" = "$build" ] || [ "$old" = "$previous" ] || is_in_use "$old" || rm -rf "$old"
  done
  for old in "$builds"/work-*; do
    is_running "${old##*-}" || rm -rf "$old"
  done
}

require_java_17
rm -rf "$work"
mkdir -p "$work" || fail "cannot write to $builds, where builds are kept"
trap clean_up EXIT
trap 'exit 1' HUP INT PIPE TERM
take_lock

copy_sources
[ -d "$build" ] || compile
runtime=$build/jdk-$(echo "$root $java $java_version" | checksum)
[ -d "$runtime" ] || prepare_runtime
touch -r "$java" "$runtime/java-date"

remove_leftovers
make_current
printf '%s\n' "$runtime"
