/* Writes JSON into a GString, the same under every locale. Commas are added where needed.
 * `key` is NULL for the outermost value and for the items of an array. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

void dama_json_begin_object(GString *out, const char *key);
void dama_json_end_object(GString *out);
void dama_json_begin_array(GString *out, const char *key);
void dama_json_end_array(GString *out);

/* A NULL `value` is written as null. */
void dama_json_string(GString *out, const char *key, const char *value);
void dama_json_int(GString *out, const char *key, int64_t value);
void dama_json_bool(GString *out, const char *key, bool value);
/* Three decimals; null unless finite. */
void dama_json_double(GString *out, const char *key, double value);
