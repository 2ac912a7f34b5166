/* The rule sets as a choice. */
#pragma once

#include "record/rule-names.h"

#include <gio/gio.h>

/* A new model of their short names, in their order. */
GListModel *dama_rules_list_new(void);
