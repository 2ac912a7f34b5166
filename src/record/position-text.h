/* Positions from users, with translated errors that name the fault and its place. */
#pragma once

#include "rules/rules.h"

#include <glib.h>

bool dama_position_read(const char *fen, DamaRules rules, DamaPosition *position, GError **error);
bool dama_position_check(const DamaPosition *position, GError **error);
