/* Why a visit to a friend's table fails. Each message is a translated sentence for the guest. */
#pragma once

#include <glib.h>

#define DAMA_VISIT_ERROR (dama_visit_error_quark())
GQuark dama_visit_error_quark(void);

typedef enum {
  DAMA_VISIT_ERROR_UNREACHABLE, /* for now */
  DAMA_VISIT_ERROR_FULL,        /* likewise */
  DAMA_VISIT_ERROR_CLOSED,      /* or the link is withdrawn */
  DAMA_VISIT_ERROR_SEAT_TAKEN,
  DAMA_VISIT_ERROR_REPLACED,
  DAMA_VISIT_ERROR_WATCHING,
  DAMA_VISIT_ERROR_VERSION,
  DAMA_VISIT_ERROR_BROKEN,   /* the host's words are no message, or no game by the rules */
  DAMA_VISIT_ERROR_DISPUTED, /* they are a game, but not the one that was played */
} DamaVisitError;
