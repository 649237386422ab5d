#!/bin/sh
# Unpacks each release of 0 A.D. that is named (26, 27 or 28) from Debian's archive into /opt/0ad, where Botalk
# finds it. Several can stand side by side, and beside the system's own. Each is 1.6 GB to fetch, and 4 GB on disk.
# It needs Debian and root.
set -eu

# The release is unpacked with all its libraries, so it runs on any version of Debian.
suite_of() {
    case $1 in
    26) echo bookworm ;;
    27) echo trixie ;;
    28) echo sid ;;
    *) give_up "$0 knows the releases 26, 27 and 28, and not $1." ;;
    esac
}

give_up() {
    echo "$1" >&2
    exit 2
}

# Reads a package's version, such as 0.0.26-3 or 0.28.0-3.
is_release() { grep -Eq "^0\.(0\.)?$1[.-]"; }

system_has() {
    [ -x /usr/games/pyrogenesis ] && dpkg-query -W -f '${Version}' 0ad 2>/dev/null | is_release "$1"
}

# Runs one of apt's programs on lists of its own, as if nothing were installed.
private() {
    program=$1
    shift
    "$program" -o "Dir::Etc::sourcelist=$apt/sources.list" -o "Dir::Etc::sourceparts=$apt/empty" \
        -o "Dir::State=$apt" -o "Dir::State::lists=$apt/lists" -o "Dir::State::status=$apt/status" \
        -o "Dir::Cache=$apt/cache" "$@"
}

# shellcheck disable=SC2016 # apt expands it
repositories() { apt-get indextargets --format '$(REPO_URI)' "$@" | sed /security/d; }

fetch() {
    mkdir -p "$apt/lists/partial" "$apt/cache/archives/partial" "$apt/empty"
    : >"$apt/status"
    # Debian's own before another vendor's. apt knows which that is only once it has fetched their lists.
    mirror=$({ repositories 'Label: Debian' && repositories --no-release-info; } | head -n 1)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$apt/sources.list"
    private apt-get -qq update
    private apt-cache show 0ad | sed -n 's/^Version: //p' | is_release "$release" ||
        give_up "Debian $suite no longer has release $release of 0 A.D."
    private apt-get -qq -y --download-only --no-install-recommends install 0ad
}

unpack() {
    mkdir -p "$root" /usr/share/games/0ad
    for package in "$apt"/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$root"
    done
    rm -r "$apt"
}

write_launcher() {
    # Debian 12's packages still put some libraries in /lib.
    lib=$root/usr/lib/$(uname -m)-linux-gnu old_lib=$root/lib/$(uname -m)-linux-gnu
    loader=$(find "$root" -type f -name 'ld-linux-*.so.*')
    # Written last, so that an unpacking which broke off is not taken for a game.
    cat >"$run.new" <<END
#!/bin/sh
# The build has /usr/share/games/0ad compiled in, so its own data is laid over that folder, for this process alone.
exec unshare -rm sh -c 'mount --bind $root/usr/share/games/0ad /usr/share/games/0ad &&
    exec unshare --map-user=65534 --map-group=65534 $loader \\
    --library-path $root/usr/lib/games/0ad:$lib:$old_lib:$lib/pulseaudio $root/usr/games/pyrogenesis "\$@"' sh "\$@"
END
    chmod 755 "$run.new"
    mv "$run.new" "$run"
}

[ $# -gt 0 ] || give_up "Name a release: $0 28"
# Under root, Botalk runs the game as nobody, who must be able to read it.
umask 022
for release; do
    suite=$(suite_of "$release")
    apt=/opt/0ad/$release/apt root=/opt/0ad/$release/root
    run=$root/usr/games/run
    if [ -x "$run" ] || system_has "$release"; then
        continue
    fi
    command -v apt-get >/dev/null || give_up "$0 needs Debian. Get 0 A.D. from https://play0ad.com/download."
    [ "$(id -u)" = 0 ] || give_up "Release $release of 0 A.D. is missing. Run: sudo sh $0 $release"
    echo "Fetching release $release of 0 A.D. into /opt/0ad/$release." >&2
    fetch
    unpack
    write_launcher
done
