# shellcheck shell=bash
# Builds Trellis for the web and for other systems. `./dev` reads this file, and supplies need_packages, TOOLS and TARGET.

WEB_PACKAGES=(clang-19 llvm-19 libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32 wasi-libc libharfbuzz-bin python3)
CROSS_RUST=${XDG_CACHE_HOME:-$HOME/.cache}/trellis/rust-cross
CROSS_VERSION=1.96.0

# Makes `cargo` one that can build for a target. Where rustup cannot fetch it, conda-forge's Rust stands in, and a
# standard library that it has no package of is built from source.
need_rust_for() {
  BUILD_STD=()
  if rustup target list --installed 2>/dev/null | grep -qx "$1"; then return 0; fi
  if [ ! -d "$CROSS_RUST" ]; then
    if rustup target add "$1" 2>/dev/null; then return 0; fi
    command -v micromamba >/dev/null || { echo "This needs Rust for $1: run \`rustup target add $1\`." >&2; exit 1; }
    micromamba create -y -q -p "$CROSS_RUST" -c conda-forge \
      rust{,-src,-std-wasm32-unknown-unknown,-std-aarch64-apple-darwin}=$CROSS_VERSION
  fi
  export PATH=$CROSS_RUST/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=/usr/bin/gcc
  [ -d "$CROSS_RUST/lib/rustlib/$1" ] || { export RUSTC_BOOTSTRAP=1; BUILD_STD=(-Zbuild-std); }
}

locked_version() {
  sed -n "/^name = \"$1\"\$/{n;s/version = \"\(.*\)\"/\1/p}" Cargo.lock
}

# Copies a crate, runs a command in the copy, and prints the setting that has Cargo use it.
patched() {
  local copy=$TARGET/cross/$1-$(locked_version "$1") source
  if [ ! -d "$copy" ]; then
    source=$(cargo metadata --locked --format-version 1 | grep -o "\"[^\"]*/${copy##*/}/Cargo.toml\"" | tr -d '"')
    mkdir -p "$TARGET/cross"
    rm -rf "$copy.part"
    cp -R "$(dirname "$source")" "$copy.part" && (cd "$copy.part" && "$2") >&2 || return
    mv "$copy.part" "$copy"
  fi
  echo "--config=patch.crates-io.$1.path='$copy'"
}

# mlua's heap dump calls the C library's tmpfile, which the web lacks.
leave_out_heap_dump() {
  sed -i '/let mut buf = Vec::new();/a #[cfg(not(target_family = "wasm"))]' src/luau/heap_dump.rs
}

# The engine reads neither a font's hints nor its glyphs' names, which would add 100 kB to the download.
strip_fonts() {
  local font
  for font in assets/*/ttf/*.ttf; do
    hb-subset "$font" -o stripped --unicodes='*' --layout-features='*' --name-IDs='*' --notdef-outline \
      --no-hinting --drop-tables+=MATH && mv stripped "$font" || return
  done
}

# Runs a cargo command on the crate in web/.
web_cargo() (
  need_packages "${WEB_PACKAGES[@]}"
  mlua=$(patched mlua leave_out_heap_dump)
  dejavu=$(patched dejavu strip_fonts)
  need_rust_for wasm32-unknown-unknown
  export CXX_wasm32_unknown_unknown=clang++-19 CXXSTDLIB_wasm32_unknown_unknown='' AR_wasm32_unknown_unknown=llvm-ar-19
  export LUAU_CXXFLAGS="--target=wasm32-wasi -fexceptions -fwasm-exceptions -D_WASI_EMULATED_PROCESS_CLOCKS"
  export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=$HOME=~"
  [ web/Cargo.lock -nt Cargo.lock ] || cp Cargo.lock web/Cargo.lock
  cargo "$1" --release --manifest-path web/Cargo.toml --target wasm32-unknown-unknown --target-dir "$TARGET/cross/web" \
    "$mlua" "$dejavu" "${@:2}"
)

# Builds the web's modules, of `player` and `editor`, into the folder where `trellis export` looks for them.
build_web_player() {
  local folder=$TARGET/release/players/web version module
  version=$(locked_version wasm-bindgen)
  [[ $("$TOOLS/bin/wasm-bindgen" --version 2>/dev/null) == *" $version" ]] ||
    CARGO_PROFILE_DEV_DEBUG=0 cargo install --debug --root "$TOOLS" --bin wasm-bindgen "wasm-bindgen-cli@$version"
  rm -rf "$folder"
  mkdir -p "$folder"
  for module in "$@"; do
    web_cargo build --features "${module#player}"
    "$TOOLS/bin/wasm-bindgen" --target web --no-typescript --remove-name-section --remove-producers-section \
      --out-dir "$folder" --out-name "$module" "$TARGET/cross/web/wasm32-unknown-unknown/release/trellis_web.wasm"
  done
  cp web/site/* "$folder"
}

# Runs a cargo command for Windows, through MinGW.
windows_cargo() (
  need_packages g++-mingw-w64-x86-64-posix
  need_rust_for x86_64-pc-windows-gnu
  export CC_x86_64_pc_windows_gnu=x86_64-w64-mingw32-gcc-posix CXX_x86_64_pc_windows_gnu=x86_64-w64-mingw32-g++-posix
  export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc-posix CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=${WINE:-wine}
  cargo "$1" "${BUILD_STD[@]}" --release --locked --target x86_64-pc-windows-gnu --target-dir "$TARGET/cross/windows" "${@:2}"
)

# Runs the browser tests with these names, or all of them. The smoke test alone does without the editor's module.
test_web() {
  local files=() file
  if [ "$*" = smoke ]; then
    build
    build_web_player player
    rm -rf dist/web
    "$PROGRAM" export sprouts dist/web --target web --also tower-merge --also summoner
  else
    build_site
  fi
  need_node_modules web/tests
  cd web/tests || return
  for file in "$@"; do files+=("$file".*.js); done
  [ $# -gt 0 ] || files=(*.test.js)
  # They take turns, as drawing in software takes every core.
  for file in "${files[@]}"; do SITE=$PWD/../../dist/web TRELLIS=$PROGRAM node "$file"; done
}

# Gives wine a prefix of its own. Wine 8 lacks a library that Rust's random numbers come from, so one stands in.
need_wine() {
  need_packages wine wine64 g++-mingw-w64-x86-64-posix
  export WINEPREFIX=$TARGET/cross/wine WINEDLLOVERRIDES='mscoree,mshtml=' WINEDEBUG=-all
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ -d "$WINEPREFIX" ] || wineboot --init
  [ -f "$library" ] || x86_64-w64-mingw32-gcc-posix -shared -o "$library" -x c - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *bytes, unsigned long count);
int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
C
}

test_windows() {
  need_wine
  need_packages xvfb xauth mesa-vulkan-drivers
  # Wine finds a graphics driver only if it has a display from the moment that its server starts.
  wineserver -k || true
  WINE='xvfb-run -a wine' windows_cargo test --test integration --no-fail-fast -- "$@"
}

arm_cargo() (
  need_packages g++-aarch64-linux-gnu qemu-user
  need_rust_for aarch64-unknown-linux-gnu
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
  cargo "$1" "${BUILD_STD[@]}" --release --locked --target aarch64-unknown-linux-gnu --target-dir "$TARGET/cross/arm" "${@:2}"
)

# Nothing is linked, so the build scripts that would need Apple's compilers are skipped.
check_macos() (
  local library skipped=()
  need_packages clang-19 llvm-19
  need_rust_for aarch64-apple-darwin
  # One crate has a few lines of assembly, for which Clang needs nothing of Apple's. Luau's C++ is skipped as for clippy.
  export CC_aarch64_apple_darwin=clang-19 AR_aarch64_apple_darwin=llvm-ar-19 CLIPPY_ARGS=''
  for library in $(cargo metadata --locked --format-version 1 --filter-platform aarch64-apple-darwin | grep -o '"links":"[^"]*"' | cut -d'"' -f4); do
    skipped+=(--config "target.aarch64-apple-darwin.\"$library\".rustc-link-lib=[]")
  done
  cargo check --release --locked --target aarch64-apple-darwin --target-dir "$TARGET/cross/macos" "${skipped[@]}"
)

# Records a run of each game here, and has each other platform come to the same end.
test_platforms() {
  local folder=$TARGET/cross/replays game replay
  rm -rf "$folder"
  for game in "${GAMES[@]}"; do "$PROGRAM" sim "$game" --runs 1 --record "$folder" >/dev/null; done
  need_wine
  for replay in "$folder"/*; do
    "$PROGRAM" replay "$replay" --verify --json >"$replay.expected"
    windows_cargo run -- replay "$replay" --verify --json | diff --strip-trailing-cr "$replay.expected" -
    arm_cargo run --package trellis-core --example verify -- "$replay" | diff "$replay.expected" -
  done
  check_macos
}
