/* Holds what a host says against the guest's own copy of the game, and against what the guest has
 * agreed to. */
#pragma once

#include "net/visit-state.h"

/* The guest has made an offer, or accepted the host's, so the host may act on it. */
typedef struct {
  bool given;
  bool shown;   /* the host has had it standing */
  uint32_t ply; /* the length of the game then */
} DamaConsent;

typedef struct {
  DamaConsent consents[DAMA_OFFER_REMATCH + 1][2]; /* by DamaOffer, and the side that made it */
  bool settled;                                    /* the host has given the result */
  /* As the host gave them: the guest may edit the result of their own copy. */
  DamaResult result;
  DamaEnding ending;
} DamaAccord;

void dama_accord_note_outcome(DamaAccord *self, const DamaToldState *state);

typedef enum {
  DAMA_AUDIT_FAILED,
  DAMA_AUDIT_AGREED, /* the guest's copy is to follow */
  DAMA_AUDIT_TAKEN_BACK,
  DAMA_AUDIT_BEHIND, /* the host lacks the guest's last move */
} DamaAudit;

/* For a state of the same game as `own`, of which the host is known to have had `confirmed` plies.
 * A failure is DAMA_VISIT_ERROR_DISPUTED; otherwise `accord` loses what is spent. */
DamaAudit dama_audit_state(const DamaToldState *state, const DamaRecord *own, uint32_t confirmed,
                           DamaAccord *accord, GError **error);

/* For a state of another game than `own`, which must be the rematch that the guest agreed to. */
bool dama_audit_rematch(const DamaToldState *state, const DamaRecord *own, const DamaAccord *accord,
                        GError **error);

/* Whether the guest has resigned this copy of the game. */
bool dama_has_resigned(const DamaRecord *own);
