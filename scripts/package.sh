#!/bin/sh
# package.sh [FOLDER] packs the launcher's build into an archive that needs only a Java runtime,
# and prints its path. By default it goes in target/.
set -eu

root=$(CDPATH='' cd -P -- "$(dirname "$0")/.." && pwd)
out=${1:-$root/target}

name=$(PATCHBAY_BUILD='' "$root/patchbay" --version)
name=patchbay-${name##* }
build=$root/.build/$(cat "$root/.build/current")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
tree=$work/$name

mkdir -p "$tree/bin" "$tree/libexec" "$tree/completion" "$out"
cp -R "$build/patchbay.jar" "$build/lib" "$build/jvm.options" "$root/LICENSE" "$root/config.schema.json" "$tree/"
cp "$root/patchbay" "$tree/bin/"
awk '{ printf "%s\r\n", $0 }' "$root/scripts/patchbay.cmd" >"$tree/bin/patchbay.cmd"
cp "$root/scripts/cache.sh" "$root/scripts/runtime.sh" "$tree/libexec/"
"$root/patchbay" completion >"$tree/completion/patchbay.bash"
"${JAVA_HOME:+$JAVA_HOME/bin/}java" "$root/scripts/StripSymbols.java" "$tree/lib/onnxruntime.jar"
chmod -R u=rwX,go=rX "$tree"

# Unpacked by root, the files would otherwise belong to whoever has the builder's user id there.
case $(tar --version) in *GNU*) set -- --owner=0 --group=0 ;; *) set -- --uid 0 --gid 0 ;; esac
tar -C "$work" -cf "$work/tar" "$@" --numeric-owner "$name"
# Nearly all of it is compressed already.
gzip -1 "$work/tar"
mv -f "$work/tar.gz" "$out/$name.tar.gz"
printf '%s\n' "$out/$name.tar.gz"
