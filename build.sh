#!/usr/bin/env bash
# Compiles yose, checks the essays in content/ and writes the site to public/.
# Arguments go to `yose build`.
set -euo pipefail
cd "$(dirname "$0")"

if ! command -v cargo >/dev/null; then
  echo "build.sh needs Rust 1.95 or later: see https://rustup.rs" >&2
  exit 2
fi
exec cargo run --release --locked -- build --strict "$@"
