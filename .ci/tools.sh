# Ways to install a tool that is missing, for the scripts beside this file.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/mazefuzz-ci"

from_debian() {
    command -v "$1" >/dev/null && return
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends "${@:2}" >/dev/null
}
from_conda() { command -v "$1" >/dev/null || micromamba create -y -q -p "$tools/$1" -c conda-forge "$2"; }
from_npm() { command -v "$1" >/dev/null || npm install --silent --prefix "$tools/$1" "$2"; }
