/* Include this for _(), N_(), C_() and ngettext(). */
#pragma once

#include "config.h"

#include <glib/gi18n.h>

/* Adopts the user's locale and finds the translations. Call it first in main(). */
void dama_i18n_init(void);

/* The path of `name` in the build folder that this program runs from, or NULL once installed. */
char *dama_uninstalled_path(const char *name);
