/* What the window hands to its pages. All of it outlives them. */
#pragma once

#include "session/game/session.h"
#include "session/library/library.h"

#include <gio/gio.h>

typedef struct {
  GSettings *settings;
  DamaLibrary *library;
  DamaReviewer *reviewer;
  DamaSession *session;
} DamaServices;
