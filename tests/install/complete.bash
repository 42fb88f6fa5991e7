#!/bin/bash
# Usage: complete.bash FILE WORD...  Prints what FILE's completion offers for the last word.
# shellcheck disable=SC1090,SC2034
source "$1"
COMP_WORDS=("${@:2}")
COMP_CWORD=$(($# - 2))
_knight
echo "${COMPREPLY[*]}"
