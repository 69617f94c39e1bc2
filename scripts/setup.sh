# Sourced by the other scripts. It finds or installs what they need.

cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Outside the checkout, so that every clone shares one build of the engine.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/flagfall/target}"
export PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"

RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
TO_BUILD=(pkg-config g++ libasound2-dev libwayland-dev libxkbcommon-dev)
TO_DRAW=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1)
TO_TEST=(xvfb xauth xdotool x11-xkb-utils neovim)

# `--release` would build the engine a second time. This optimises Flagfall alone.
OPTIMISED=(
  --config profile.dev.package.flagfall.opt-level=3
  --config profile.dev.package.flagfall.debug-assertions=false
  --config profile.dev.package.flagfall.overflow-checks=false
  --config profile.dev.package.flagfall.incremental=false
)

say() { echo "flagfall: $*" >&2; }

need_packages() {
  [[ $(uname) == Linux ]] || return 0
  if ! command -v apt-get >/dev/null; then
    say "if this fails, install your system's equivalents of these Debian packages: $*"
    return 0
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { say "as root, run: apt-get install ${missing[*]}"; exit 1; }
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

rust_is_new_enough() {
  local found
  found=$(rustc --version 2>/dev/null | cut -d' ' -f2)
  [[ -n $found ]] && printf '%s\n' "$RUST_VERSION" "$found" | sort -CV
}

need_rust() {
  if ! rust_is_new_enough; then
    if ! command -v rustup >/dev/null; then
      command -v apt-get >/dev/null || { say "install Rust $RUST_VERSION or later: https://rustup.rs"; exit 1; }
      need_packages curl ca-certificates
      say "installing rustup for this user"
      curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none >&2
    fi
    say "using Rust $RUST_VERSION through rustup, which installs it if need be"
    rustup toolchain install "$RUST_VERSION" --profile minimal --no-self-update >&2
    export RUSTUP_TOOLCHAIN=$RUST_VERSION PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
  fi
  [[ -d $CARGO_TARGET_DIR ]] || say "the first build compiles the engine: 15 to 25 minutes on two cores"
}
