#!/bin/sh
# Tests the `claude` and `codex` on PATH against local stand-ins of their services.
# Both contact their makers unasked, so they get no network, no variables and an empty home.
set -eu
cd "$(dirname "$0")/../../.."
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
bwrap --unshare-net --dev-bind / / --die-with-parent \
  --clearenv --setenv PATH "$PATH" --setenv HOME "$home" \
  node_modules/.bin/vitest run --project clis --reporter verbose "$@"
