/* The computer has no name in a stored game, so that each language can give it one. Other programs
 * need one, so it gets a fixed one on the way out, and loses that on the way back in. */
#pragma once

#include "record/record.h"

void dama_record_add_export_names(DamaRecord *self);
void dama_record_drop_export_names(DamaRecord *self);

/* For a text that dama_pdn_write() made: a new one with the names, or NULL if it needs none. */
char *dama_pdn_with_export_names(const char *pdn);
