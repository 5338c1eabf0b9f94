# shellcheck shell=bash
# Makes what is handed out, in dist/. `./dev` reads this file.

# Builds the site. Its arguments are the games that it holds, and then any flags for `trellis export`.
build_site() {
  local games=() also=() game
  while [[ ${1:--} != -* ]]; do games+=("$1"); shift; done
  [ ${#games[@]} -gt 0 ] || games=("${GAMES[@]}")
  for game in "${games[@]:1}"; do also+=(--also "$game"); done
  # One name for every choice of games, so that changing it strands no save.
  [[ " $* " == *" --id "* ]] || also+=(--id launcher)
  build
  build_web_player player editor
  rm -rf dist/web
  "$PROGRAM" export "${games[0]}" dist/web --target web --editor ${also[@]+"${also[@]}"} "$@"
}

# Wraps the program in a folder as a macOS app, and leaves a link for the command line.
make_app() {
  local contents=$1/Trellis.app/Contents key
  mkdir -p "$contents/MacOS"
  mv "$1/trellis" "$1/players" "$contents/MacOS"
  ln -s Trellis.app/Contents/MacOS/trellis "$1/trellis"
  for key in Name=Trellis Executable=trellis Identifier=trellis.launcher PackageType=APPL; do
    /usr/libexec/PlistBuddy -c "Add :CFBundle${key%=*} string ${key#*=}" "$contents/Info.plist" >/dev/null
  done
  /usr/libexec/PlistBuddy -c "Add :NSHighResolutionCapable bool true" "$contents/Info.plist"
}

# Builds one system's archive. It holds that system's player, and every other that has been built or put in players/.
package() {
  local system built=$TARGET/release ending='' strip=strip host name
  host=$([ "$(uname)" = Darwin ] && echo macos || echo linux)
  case "$*" in
    '' | "--target $host") system=$host; build ;;
    '--target windows') system=windows built=$TARGET/cross/windows/x86_64-pc-windows-gnu/release ending=.exe
      strip=x86_64-w64-mingw32-strip; windows_cargo build ;;
    '--target web') system=web; build_site ;;
    *) echo "Here, ./dev package takes --target $host, windows or web." >&2; exit 2 ;;
  esac
  name=trellis-$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)-$system
  rm -rf "dist/$name" "dist/$name".*
  need_packages zip
  if [ "$system" = web ]; then
    (cd dist/web && zip -qr "../$name.zip" .)
  else
    mkdir -p "dist/$name" "$TARGET/release/players/$system"
    cp "$built/trellis-player$ending" "$TARGET/release/players/$system"
    "$strip" "$TARGET/release/players/$system/trellis-player$ending"
    cp -R "$built/trellis$ending" "$TARGET/release/players" README.md LICENSE licenses docs examples "dist/$name"
    "$strip" "dist/$name/trellis$ending"
    [ "$system" != macos ] || make_app "dist/$name"
    if [ "$system" = windows ]; then (cd dist && zip -qr "$name.zip" "$name"); else tar -C dist -czf "dist/$name.tar.gz" "$name"; fi
    rm -rf "dist/$name"
  fi
  ls "dist/$name".*
}
