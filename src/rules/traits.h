/* All that differs between the rule sets. Code asks for a trait, never for a rule set by name. The
 * table is in a header so that the move generator reads it without a call. Not installed. */
#pragma once

#include "position.h"

typedef struct {
  char name[16]; /* in files and on the command line */
  /* A man that jumps onto the far rank captures on as a king, not as a man. */
  bool crowns_at_once;
  /* With one piece each, a capture that is due is made and wins, where it would be a draw. */
  bool last_capture_wins;
} DamaTraits;

static inline const DamaTraits *dama_rules_traits(DamaRules rules) {
  static const DamaTraits table[DAMA_RULE_SETS] = {
      [DAMA_RULES_CASUAL] = {"casual", .crowns_at_once = true},
      [DAMA_RULES_TOURNAMENT] = {"tournament"},
      [DAMA_RULES_LAST_CAPTURE] = {"last-capture", .last_capture_wins = true},
  };
  return &table[rules];
}
