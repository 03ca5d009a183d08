#!/bin/sh
# inspect.sh [--cli | --tui] [CONFIG] [OPTION...] opens the official MCP Inspector on Patchbay, which
# it starts on stdio. The options are the Inspector's:
#
#   scripts/inspect.sh mcp.json -e TOKEN=...
#   scripts/inspect.sh --cli mcp.json --method tools/list
set -eu

root=$(CDPATH='' cd -P -- "$(dirname "$0")/.." && pwd)
tests=$root/src/test/node

if ! command -v npx >/dev/null; then
  echo "patchbay: the Inspector needs Node.js 22.19 or newer on PATH." >&2
  exit 1
fi

mode=--web
case ${1:-} in --web | --cli | --tui) mode=$1 && shift ;; esac

# The Inspector would not wait for a build, and passes on few variables unless it is told to.
"$root/patchbay" --version >/dev/null
set -- "$mode" "$root/patchbay" "$@" \
  ${JAVA_HOME:+-e "JAVA_HOME=$JAVA_HOME"} ${PATCHBAY_HOME:+-e "PATCHBAY_HOME=$PATCHBAY_HOME"}

if [ -x "$tests/node_modules/.bin/mcp-inspector" ]; then
  exec "$tests/node_modules/.bin/mcp-inspector" "$@"
fi
version=$(sed -n 's|.*"@modelcontextprotocol/inspector": "\(.*\)".*|\1|p' "$tests/package.json")
exec npx --yes --package "@modelcontextprotocol/inspector@$version" -- mcp-inspector "$@"
