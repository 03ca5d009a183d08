# shellcheck shell=sh
# What build.sh and cache.sh share: working beside other processes, and preparing a runtime, which
# is a folder with what one JVM needs to start one jar quickly.
#
#   classes.jsa, archive.log   the class-data archive, if it could be made, and how that went
#   java, jar                  links to what it was made from
#   java-date, jar-date        empty, and dated as those were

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

# runs_this_script PID: the id of a process that was killed may since have gone to another.
runs_this_script() {
  { cat "/proc/$1/cmdline" || ps -ww -o args= -p "$1"; } 2>/dev/null | grep -qF "${0##*/}"
}

# start_work FOLDER: sets $work to a private folder in it, which lasts as long as this script.
start_work() {
  work=$1/work-$$
  lock=$1/lock
  rm -rf "$work"
  mkdir -p "$work" || return
  trap clean_up EXIT
  trap 'exit 1' HUP INT PIPE TERM
  for old in "$1"/work-*; do
    runs_this_script "${old##*-}" || rm -rf "$old"
  done
}

clean_up() {
  rm -rf "$work"
  if [ "$(readlink "$lock")" = $$ ]; then rm -f "$lock"; fi
}

# The lock only saves work: two at once would both be correct.
try_lock() {
  ln -s $$ "$lock" 2>/dev/null && return
  holder=$(readlink "$lock") || holder=none
  if runs_this_script "$holder"; then
    [ "$holder" = $$ ]
  else
    rm -f "$lock"
    ln -s $$ "$lock" 2>/dev/null
  fi
}

run_java() {
  "$java" "@${build:?}/jvm.options" "-XX:ErrorFile=$work/runtime/crash.log" -cp "$jar" "$@"
}

# A static archive, unlike a dynamic one, can also hold libraries compiled for Java 5.
# Where the path has a space in it, JDK 17 archives only its own classes, and starts are slower.
dump_archive() {
  run_java -Xshare:dump "-XX:SharedClassListFile=$1" "-XX:SharedArchiveFile=$work/runtime/classes.jsa"
}

archive_classes() {
  run_java --enable-native-access=ALL-UNNAMED "-XX:DumpLoadedClassList=$work/classes.txt" \
    dev.patchbay.cli.Rehearsal || return 1
  dump_archive "$work/classes.txt" && return
  # Now and then JDK 17 crashes while it archives lambdas. The classes alone give most of the gain.
  grep -v '^@lambda-proxy' "$work/classes.txt" >"$work/no-lambdas.txt"
  dump_archive "$work/no-lambdas.txt"
}

make_runtime() {
  say "preparing a quick start for $java"
  mkdir "$work/runtime"
  if ! archive_classes >"$work/runtime/archive.log" 2>&1; then
    rm -f "$work/runtime/classes.jsa"
    say "running without a class-data archive, so starts are slower; see $runtime/archive.log"
  fi
  ln -s "$java" "$work/runtime/java"
  ln -s "$jar" "$work/runtime/jar"
  [ -d "$runtime" ] || mv "$work/runtime" "$runtime"
}

# prepare_runtime JAVA FOLDER: sets $runtime to the one in FOLDER for $build, making it if need be.
prepare_runtime() {
  case $1 in /*) java=$1 ;; *) java=$PWD/$1 ;; esac
  jar=$build/patchbay.jar
  runtime=$2/jdk-$(echo "$java $(date -r "$java" +%s) $jar $(date -r "$jar" +%s)" | checksum)
  [ -d "$runtime" ] || make_runtime
  touch -r "$java" "$runtime/java-date"
  touch -r "$jar" "$runtime/jar-date"
}
