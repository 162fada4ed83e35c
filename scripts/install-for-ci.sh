#!/bin/sh
# Builds the checkout that this script lies in, for action.yml and the GitLab template.
set -eu
cd "$(dirname "$0")/.."
# The build writes this file last.
[ ! -f dist/commit.txt ] || exit 0
# The compiler is a development dependency, and the build is a script. A runner's own settings may leave out both.
npm ci --include=dev --ignore-scripts=false --no-audit --no-fund --loglevel=error
