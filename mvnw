#!/bin/sh
# Runs the Maven that .mvn/wrapper/maven-wrapper.properties pins, downloading it on first use.
#
#   MVNW_REPOURL      a Maven repository to download from, in place of Apache's archive
#   MAVEN_USER_HOME   where the download is kept, under wrapper/dists; by default, ~/.m2
set -eu

fail() {
  printf 'mvnw: %s\n' "$1" >&2
  exit 1
}

property() {
  sed -n "s/^$1=//p" "$(dirname "$0")/.mvn/wrapper/maven-wrapper.properties" | tr -d '\r'
}

download() {
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --output "$2" "$1"
  elif command -v wget >/dev/null; then
    wget -q -O "$2" "$1"
  else
    fail "downloading Maven needs curl or wget. Install one of them, or Maven itself."
  fi
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# Unpacks beside the final folder and renames, so that an interrupted download leaves no half Maven.
install_maven() (
  mkdir -p "${maven_home%/*}"
  work=$(mktemp -d "$maven_home.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  echo "mvnw: downloading Maven $version" >&2
  download "$url" "$work/$file" ||
    fail "could not download $file. Install Maven, or set MVNW_REPOURL to a Maven repository."
  actual=$(sha256 <"$work/$file")
  [ "$actual" = "$expected" ] || fail "$file has the SHA-256 $actual, but should have $expected."
  tar -xzf "$work/$file" -C "$work"
  [ -d "$maven_home" ] || mv "$work/apache-maven-$version" "$maven_home"
)

url=$(property distributionUrl)
expected=$(property distributionSha256Sum)
file=${url##*/}
version=${file#apache-maven-}
version=${version%-bin.tar.gz}
maven_home=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper/dists/patchbay-maven-$version
if [ -n "${MVNW_REPOURL:-}" ]; then
  url=${MVNW_REPOURL%/}/org/apache/maven/apache-maven/$version/$file
fi

[ -d "$maven_home" ] || install_maven </dev/null
exec "$maven_home/bin/mvn" "$@"
