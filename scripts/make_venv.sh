#!/bin/sh
# Makes .venv with Botalk installed in it, and with the developer's tools if the argument is "dev".
set -eu

python=${PYTHON:-python3}
extra=${1:-}

# An editable install holds the checkout's path, so a move calls for a new one as a new dependency does.
recipe=$(pwd -P && cat pyproject.toml)
if [ ! -x .venv/bin/python ] || [ "$recipe" != "$(cat .venv/recipe 2>/dev/null)" ]; then
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        echo "Botalk needs Python 3.11 or later. Name one with: make PYTHON=python3.11" >&2
        exit 2
    fi
    echo "Making .venv" >&2
    "$python" -m venv --clear .venv
    printf '%s\n' "$recipe" >.venv/recipe
fi

if [ ! -e ".venv/installed$extra" ]; then
    echo "Installing Botalk${extra:+ and its developer tools} into .venv" >&2
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".${extra:+[$extra]}"
    touch .venv/installed ".venv/installed$extra"
fi
