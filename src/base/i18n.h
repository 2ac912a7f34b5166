/* Include this for _(), N_(), C_() and ngettext(). */
#pragma once

#include "config.h"

#include <glib/gi18n.h>

/* Adopts the user's locale and finds the translations. Call it first in main(). */
void dama_i18n_init(void);

/* The path of `name` in the data folder, which is found from the program's own: bin/../share once
 * installed, and a link of that name in the build folder. */
char *dama_data_path(const char *name);
