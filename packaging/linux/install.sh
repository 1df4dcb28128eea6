#!/bin/sh
# Gives this user a menu entry, the `searchgrove` command and the association for saved searches.
# The bundle stays where it is. `install.sh --remove` takes them away again.
set -eu
bundle=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/searchgrove.desktop
icon=$data/icons/hicolor/scalable/apps/searchgrove.svg
types=$data/mime/packages/searchgrove.xml
link=$HOME/.local/bin/searchgrove

case ${1-} in
"")
    mkdir -p "${entry%/*}" "${icon%/*}" "${types%/*}" "${link%/*}"
    cp "$bundle/desktop/searchgrove.svg" "$icon"
    cp "$bundle/desktop/searchgrove.xml" "$types"
    # The desktop entry format unescapes backslashes twice, and reads % as the start of a field.
    program=$(printf '%s' "$bundle/searchgrove" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' "$bundle/desktop/searchgrove.desktop"; printf 'Exec="%s" %%F\n' "$program"; } >"$entry"
    if [ -e "$link" ] && [ ! -L "$link" ]; then
        echo "$link is another program, and was left as it is."
    else
        ln -sf "$bundle/searchgrove" "$link"
    fi
    echo "Searchgrove is in the applications menu."
    ;;
--remove)
    rm -f "$entry" "$icon" "$types"
    [ "$(readlink "$link")" != "$bundle/searchgrove" ] || rm "$link"
    echo "Searchgrove has left the applications menu. Its settings and your saved searches were kept."
    ;;
*)
    echo "usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

# Desktops that keep these caches have these programs.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
