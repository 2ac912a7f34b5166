/* The rule sets in the user's words. */
#pragma once

#include "rules/rules.h"

#include <gio/gio.h>

/* "Casual rules". */
const char *dama_rules_title(DamaRules rules);
/* What sets it apart, in a sentence. */
const char *dama_rules_summary(DamaRules rules);
/* A new model of their short names, in their order. */
GListModel *dama_rules_list_new(void);
