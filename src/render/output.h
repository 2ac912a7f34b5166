/* A file that is being written. It takes the old one's place only when it is whole. */
#pragma once

#include "base/replacement.h"

#include <cairo.h>
#include <gio/gio.h>
#include <stdint.h>
#include <stdio.h>

/* Starts zeroed. */
typedef struct {
  DamaReplacement replacement;
  FILE *file;
  int failure; /* the errno of the first write that failed */
} DamaOutput;

bool dama_output_open(DamaOutput *self, const char *path, GError **error);
/* A failure is reported by dama_output_check() and dama_output_commit(). */
bool dama_output_write(DamaOutput *self, const void *bytes, size_t length);
bool dama_output_check(const DamaOutput *self, GError **error);
bool dama_output_commit(DamaOutput *self, GError **error);
void dama_output_clear(DamaOutput *self);

/* All of the above, for a file that is in memory. */
bool dama_output_save(const char *path, const void *bytes, size_t length, GError **error);

/* A cairo_write_func_t that appends to a GString. */
cairo_status_t dama_append_to_string(void *string, const unsigned char *bytes, unsigned int length);
bool dama_check_cairo(cairo_status_t status, GError **error);

/* Long work asks it now and then, on the work's own thread, whether to go on. */
typedef struct {
  bool (*go_on)(double fraction, void *data);
  void *data;
} DamaWatch;

/* `self` may be NULL. The error is G_IO_ERROR_CANCELLED. */
bool dama_watch_go_on(const DamaWatch *self, double fraction, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaOutput, dama_output_clear)
