#!/bin/sh
# Installs SWI-Prolog with the system's package manager, unless it is there already.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

give_up() {
    echo "$1 Install SWI-Prolog 9 (https://www.swi-prolog.org/Download.html), then run this again." >&2
    exit 2
}

if has swipl; then
    exit 0
fi

sudo=""
if [ "$(id -u)" != 0 ]; then
    sudo="sudo "
fi

if has apt-get; then
    # One unreachable source fails the update, yet the package may well be in another.
    install="${sudo}apt-get update; ${sudo}apt-get install -y --no-install-recommends swi-prolog-core"
elif has dnf; then
    install="${sudo}dnf install -y /usr/bin/swipl"
elif has pacman; then
    install="${sudo}pacman -S --needed --noconfirm swi-prolog"
elif has zypper; then
    install="${sudo}zypper --non-interactive install swipl"
elif has brew; then
    install="brew install swi-prolog"
else
    give_up "SWI-Prolog is missing, and no known package manager is here."
fi

echo "SWI-Prolog is missing. Installing it with: $install" >&2
eval "$install" || give_up "That failed."
has swipl || give_up "swipl is still not on PATH."
