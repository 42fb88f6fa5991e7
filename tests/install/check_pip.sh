#!/bin/sh
# Usage: check_pip.sh PYTHON
# Installs the Python package from the checkout and from its git URL, and uses each copy.
# PYTHON needs pip, NumPy and scikit-build-core, since nothing is downloaded.
set -eu
python=$(command -v "${1:?usage: check_pip.sh PYTHON}")
case $python in /*) ;; *) python=$PWD/$python ;; esac
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"
unset KNIGHT_LIBRARY

for source in "$root" "git+file://$root"; do
    rm -rf site
    quietly "$python" -m pip install --no-build-isolation --no-index --no-deps --no-cache-dir \
        --target site "$source"
    [ -f site/knight/py.typed ] || fail "the package is not marked as typed"
    [ "$(find site -mindepth 1 -maxdepth 1 | wc -l)" -eq 2 ] || fail "the wheel has stray files"
    quietly env PYTHONPATH="$scratch/site" "$python" -c '
import importlib.metadata, knight
assert knight.__version__ == importlib.metadata.version("knight")
assert knight.count(6, closed=True) == 9862
assert knight.check(knight.tour(8, seed=1).squares)
assert knight.tour(8).picture("png").startswith(b"\x89PNG")'
    echo "ok: $source"
done
