# shellcheck shell=bash
# Installs what is missing. Sourced by build-aux/dev and .ci/run.

# What each purpose needs, by Debian's names.
debian_packages() {
  case $1 in
    build) echo gcc libc6-dev meson ninja-build pkgconf gettext libadwaita-1-dev libsqlite3-dev \
      libgif-dev libpng-dev libglib2.0-bin libxml2-utils desktop-file-utils librsvg2-common \
      adwaita-icon-theme libsoup-3.0-dev libjson-glib-dev libqrencode-dev ;;
    run) echo libgtk-4-media-gstreamer gstreamer1.0-plugins-good ;;
    test) echo xvfb openbox xdotool xclip x11-utils dbus-daemon at-spi2-core python3-gi \
      python3-pyatspi gir1.2-gdkpixbuf-2.0 imagemagick locales fonts-cantarell fonts-noto-core appstream \
      shared-mime-info xserver-xorg-core xserver-xorg-video-dummy poppler-utils librsvg2-bin \
      zbar-tools python3-websocket ;;
    flatpak) echo flatpak flatpak-builder elfutils git ;;
  esac
}

# Other distributions name them differently, so there the commands tell what is missing.
is_present() {
  case $1 in
    build) hash cc meson ninja msgfmt &&
      pkg-config --exists libadwaita-1 sqlite3 libpng libsoup-3.0 json-glib-1.0 &&
      cc -E -include gif_lib.h - </dev/null >/dev/null ;;
    test) hash Xvfb openbox xdotool xclip xwininfo xprop dbus-daemon import localedef \
      appstreamcli desktop-file-validate pdftotext rsvg-convert xmllint zbarimg &&
      /usr/bin/python3 -c 'import pyatspi, websocket' ;;
    flatpak) hash flatpak flatpak-builder git ;;
  esac 2>/dev/null
}

name_packages() {
  case $1 in
    build)
      echo "  Fedora: gcc meson gettext libadwaita-devel sqlite-devel desktop-file-utils"
      echo "          giflib-devel libsoup3-devel json-glib-devel qrencode-devel"
      echo "  Arch:   base-devel meson glib2-devel libadwaita sqlite giflib libsoup3 json-glib"
      echo "          qrencode"
      ;;
    test)
      echo "  Fedora: xorg-x11-server-Xvfb openbox xdotool xclip xwininfo xprop dbus-daemon"
      echo "          python3-pyatspi ImageMagick glibc-locale-source appstream"
      echo "          xorg-x11-drv-dummy poppler-utils librsvg2-tools google-noto-sans-arabic-fonts"
      echo "          zbar python3-websocket-client"
      echo "  Arch:   xorg-server-xvfb openbox xdotool xclip xorg-xwininfo xorg-xprop python-atspi"
      echo "          imagemagick appstream desktop-file-utils xf86-video-dummy poppler noto-fonts"
      echo "          zbar python-websocket-client"
      ;;
    flatpak) echo "  Fedora, Arch: flatpak flatpak-builder" ;;
  esac
  echo "  Debian: $(debian_packages "$1")"
}

apt_install() {
  local package missing=() as_root=()
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and sudo is missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  # One unreachable source need not stop the installation.
  "${as_root[@]}" apt-get update -q >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qy --no-install-recommends "${missing[@]}" >&2
}

# need PURPOSE…
need() {
  local purpose packages=() names
  for purpose; do
    if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
      read -ra names <<<"$(debian_packages "$purpose")"
      packages+=("${names[@]}")
    elif ! is_present "$purpose"; then
      echo "Please install these packages, or their equivalents, and try again:" >&2
      name_packages "$purpose" >&2
      return 1
    fi
  done
  apt_install "${packages[@]}"
}
