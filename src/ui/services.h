/* What the window hands to its pages. All of it outlives them. */
#pragma once

#include "net/host.h"
#include "net/visitor.h"
#include "session/endgames.h"
#include "session/learn/progress.h"
#include "session/library/library.h"
#include "session/people/profiles.h"
#include "session/session.h"

#include <gio/gio.h>

typedef struct {
  GSettings *settings;
  DamaEnvironment *environment;
  DamaLibrary *library;
  DamaProfiles *profiles;
  DamaReviewer *reviewer;
  DamaProgress *progress;
  DamaShelf *shelf;
  DamaSession *session;
  DamaEndgames *endgames;
  DamaHost *host;
  DamaVisitor *visitor;
} DamaServices;
