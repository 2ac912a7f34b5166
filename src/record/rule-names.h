/* The rule sets in the user's words. */
#pragma once

#include "rules/rules.h"

/* "Casual". */
const char *dama_rules_short_title(DamaRules rules);
/* "Casual rules". */
const char *dama_rules_title(DamaRules rules);
/* What sets it apart, in a sentence. */
const char *dama_rules_summary(DamaRules rules);
