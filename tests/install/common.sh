# shellcheck shell=sh
# Shared by the scripts of this folder: the checkout, a scratch folder outside it, and assertions.

# shellcheck disable=SC2034
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
cd "$scratch" || exit 1

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && fail "$*"; }
}

# expect TEXT COMMAND...: the command succeeds, and its output holds the text.
expect() {
    text=$1
    shift
    quietly "$@"
    grep -qF -e "$text" "$scratch/log" || { cat "$scratch/log" >&2 && fail "no '$text' from $*"; }
}
