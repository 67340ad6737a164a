# What the scripts in this folder share. It leaves them in the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Downloads and foreign Pythons, kept so that a second run is quick. It is safe to delete.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/othello-ci

# Installs Debian packages, if any of them is missing.
need() {
    if command -v apt-get >/dev/null && ! dpkg -s "$@" >/dev/null 2>&1; then
        local as_root
        as_root=$([ "$(id -u)" = 0 ] || echo sudo)
        $as_root apt-get update -qq
        $as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@"
    fi
}

# Prints the lines of the README's block of commands in language $1 that has the word $2.
readme_commands() {
    awk -v language="$1" -v word="$2" '
        /^```/ { if (wanted && index(block, word)) { printf "%s", block; found = 1; exit }
                 wanted = ($0 == "```" language); block = ""; next }
        { block = block $0 "\n" }
        END { exit !found }' README.md
}

# Brings the folder $1 up to date with the checkout, and goes there. What git ignores there stays.
enter_copy() {
    mkdir -p "$1"
    rsync -a --delete --exclude=.git --exclude-from=.gitignore ./ "$1"
    cd "$1"
    unset PYTHONPATH
}

# Real games for the tests, if a folder of them lies beside the repository.
if [ -z "${OTHELLO_SAMPLE_DATA:-}" ] && [ -d ../shared/data ]; then
    export OTHELLO_SAMPLE_DATA=$PWD/../shared/data
fi
