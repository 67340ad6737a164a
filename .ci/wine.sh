# Sets up Windows CPython under Wine, and leaves the calling script in a copy of the checkout.
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# Without the preloader, a process now and then finds an address taken, and fails to start.
need wine wine64 wine64-preloader rsync fonts-noto-cjk fonts-noto-core

python=$cache/windows-python
export WINEPREFIX=$cache/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# No .NET and no browser; no debugger to hang in; and Microsoft's C library, as Wine's lacks parts.
export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b'
export WINEPATH="Z:$python;Z:$python/Library/bin"
export PIP_CACHE_DIR=Z:$cache/windows-pip
unset PYTHONDONTWRITEBYTECODE
trap 'wineserver -k || true' EXIT

if [ ! -e "$python/py.bat" ]; then
    rm -rf "$python"
    # Python 3.12 does not run on Wine 8.
    micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.11
    rm -rf "${python:?}/lib" # Windows would take it for Lib
    echo '@"%~dp0python.exe" %*' >"$python/py.bat" # for the launcher that Python's installer adds
fi
if [ ! -e "$WINEPREFIX/ready" ]; then
    { wineboot -i && winecfg -v win10; } </dev/null >/dev/null 2>&1
    # Where Windows keeps it, so that a built folder finds it with nothing on the path.
    cp "$python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
    # For the fonts of other scripts that Windows comes with.
    cp /usr/share/fonts/*/noto/NotoSans{CJK,Thai}-Regular.* "$WINEPREFIX/drive_c/windows/Fonts"
    touch "$WINEPREFIX/ready"
fi

# Runs each line of standard input in cmd, as if typed. Wine can block on a pipe, so it gets a file.
type_into_cmd() {
    local line status=0
    while [ $status = 0 ] && IFS= read -r line; do
        echo "> $line"
        printf '@%s\r\n' 'type nul >typed.began' "$line" >typed.bat
        rm -f typed.began typed.log && touch typed.log # anew, as the last may still be held open
        wine cmd /c 'typed.bat <nul >typed.log 2>&1' </dev/null >wine.log 2>&1 &
        tail -n +1 -f --pid=$! typed.log
        wait $! || status=$?
        # A line that cmd cannot even begin ends with status 0.
        [ -e typed.began ] || { cat wine.log; status=1; }
    done
    return $status
}

enter_copy "$cache/Zoë's othello" # as awkward a name as a real user's folder has
