#!/usr/bin/env bash
# usage: [URL=FOLDER] [HOMEPAGE=URL] dist.sh BUILD VERSION
#
# Writes the source archive of HEAD, and in BUILD/packaging the packages that build from it. An archive cannot hold its
# own hash, so those in the checkout lack it.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p "$1"
build=$(cd "$1" && pwd) name=crosstie-$2
folder=${URL:-file://$build}
folder=${folder%/}
folder=${folder// /%20} url=$folder/$name.tar.gz homepage=${HOMEPAGE:-$folder}
if [[ $folder$homepage == *[^-A-Za-z0-9._~:/%+=@]* ]]; then
    echo "$0: $folder or $homepage has a character that recipes would have to quote; write it as %XX in URL or HOMEPAGE" >&2
    exit 2
fi

git archive --prefix="$name/" -o "$build/$name.tar.gz" HEAD
sum=$(sha256sum "$build/$name.tar.gz" 2>/dev/null || shasum -a 256 "$build/$name.tar.gz")
sum=${sum%% *}

rm -rf "$build/packaging"
git archive HEAD packaging/{conda,easyconfigs,nix,spack} | tar -xf - -C "$build"
cd "$build/packaging"

# fill FILE SED-SCRIPT
fill() { sed -e '/# .make dist. /d' -e "$2" "$1" >"$1.new" && mv "$1.new" "$1"; }
next=$'\\\n'
fill conda/recipe.yaml "s|^  path: .*|  url: $url$next  sha256: $sum|; s|^about:|&$next  homepage: $homepage|"
fill easyconfigs/*.eb "s|^sources = .*|source_urls = ['$folder']$next&${next}checksums = ['$sum']|
    s|^homepage = .*|homepage = '$homepage'|"
fill nix/package.nix "s|^  src = .*|  src = fetchurl {$next    url = \"$url\";$next    sha256 = \"$sum\";$next  };|"
fill spack/spack_repo/crosstie/packages/crosstie/package.py "s|@URL@|$url|; s|@HOMEPAGE@|$homepage|; s|@SHA256@|$sum|"
printf '%s\n' "$build/$name.tar.gz" "$build/packaging"
