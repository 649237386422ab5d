#!/bin/sh
# Installs each program named that is not on PATH, with the system's package manager or from conda-forge.
# To add a program, give it an entry in `describe`.
set -eu

# Each program from conda-forge gets an environment here, under $HOME. tests/system_programs.py looks there too.
tools=.local/share/botalk/tools

has() { command -v "$1" >/dev/null 2>&1 || [ -x "${HOME:-}/$tools/$1/bin/$1" ]; }

find_conda() { command -v micromamba || command -v mamba || command -v conda; }

# Sets the program's title, how to get it by hand, and its package for each manager that has one.
describe() {
    apt="" dnf="" pacman="" zypper="" brew="" conda=""
    case $1 in
    swipl)
        title="SWI-Prolog" by_hand="SWI-Prolog 9 (https://www.swi-prolog.org/Download.html)"
        apt=swi-prolog-core dnf=/usr/bin/swipl pacman=swi-prolog zypper=swipl brew=swi-prolog
        ;;
    nvim)
        title="Neovim" by_hand="Neovim 0.7 or later (https://neovim.io)"
        apt=neovim dnf=neovim pacman=neovim zypper=neovim brew=neovim
        ;;
    node)
        title="Node.js" by_hand="Node.js 18 or later (https://nodejs.org)"
        apt=nodejs dnf=nodejs pacman=nodejs zypper=nodejs brew=node
        ;;
    npm)
        title="npm" by_hand="Node.js 18 or later, with npm (https://nodejs.org)"
        apt=npm dnf=npm pacman=npm zypper=npm brew=node
        ;;
    chromium)
        title="Chromium" by_hand="Chromium, as chromium on PATH (https://www.chromium.org)"
        apt=chromium pacman=chromium zypper=chromium
        ;;
    Xvfb)
        title="Xvfb" by_hand="Xvfb, with Mesa's software driver for OpenGL (https://www.x.org)"
        apt="xvfb libgl1-mesa-dri libglx-mesa0" dnf="xorg-x11-server-Xvfb mesa-dri-drivers" pacman="xorg-server-xvfb mesa"
        ;;
    xdotool)
        title="xdotool" by_hand="xdotool (https://github.com/jordansissel/xdotool)"
        apt=xdotool dnf=xdotool pacman=xdotool zypper=xdotool
        ;;
    nginx)
        title="nginx" by_hand="micromamba (https://mamba.readthedocs.io), or nginx itself"
        # A system's own package would start a server on port 80.
        conda=nginx
        ;;
    code-server)
        title="code-server" by_hand="micromamba (https://mamba.readthedocs.io), or code-server itself"
        # Held to one series: the tests find their way about by the names in its pages.
        conda=code-server=4.114
        ;;
    *)
        echo "$0 does not know how to install $1." >&2
        exit 2
        ;;
    esac
}

give_up() {
    echo "$1 Install $by_hand, then run this again." >&2
    exit 2
}

install_program() {
    describe "$1"
    sudo=""
    if [ "$(id -u)" != 0 ]; then
        sudo="sudo "
    fi

    if [ "$apt" ] && has apt-get; then
        # One unreachable source fails the update, yet the package may well be in another.
        install="${sudo}apt-get update; ${sudo}apt-get install -y --no-install-recommends $apt"
    elif [ "$dnf" ] && has dnf; then
        install="${sudo}dnf install -y $dnf"
    elif [ "$pacman" ] && has pacman; then
        install="${sudo}pacman -S --needed --noconfirm $pacman"
    elif [ "$zypper" ] && has zypper; then
        install="${sudo}zypper --non-interactive install $zypper"
    elif [ "$brew" ] && has brew; then
        install="brew install $brew"
    elif [ "$conda" ] && manager=$(find_conda); then
        install="${manager##*/} create -y -q -p \"\$HOME/$tools/$1\" --override-channels -c conda-forge $conda"
    else
        give_up "$title is missing, and no known package manager here has it."
    fi

    echo "$title is missing. Installing it with: $install" >&2
    eval "$install" || give_up "That failed."
    has "$1" || give_up "$1 is still not on PATH."
}

for program; do
    has "$program" || install_program "$program"
done
