#!/bin/sh
# A package manager does this itself, so a staged installation is left alone.
if [ -z "${DESTDIR:-}" ] && command -v update-mime-database >/dev/null; then
  cd "$MESON_INSTALL_PREFIX" && update-mime-database "$1" 2>/dev/null
fi
