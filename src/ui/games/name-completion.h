/* Offers the library's names under an entry row while one is typed. Down and Up choose, Enter or
 * Tab takes the chosen one, and Escape puts the list away. */
#pragma once

#include "session/library/library.h"

#include <adwaita.h>

/* It lasts as long as `row` does. */
void dama_complete_names(AdwEntryRow *row, DamaLibrary *library);
