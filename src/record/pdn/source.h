/* The bytes of a file as a window of text: valid UTF-8 with no NUL, whose lines end in LF. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct DamaSource DamaSource;

/* See dama_pdn_reader_open() for `path` and `encoding`. */
DamaSource *dama_source_open(const char *path, const char *encoding, GError **error);
/* Keeps a reference to `stream`. `size` is 0 if it is not known. */
DamaSource *dama_source_new(GInputStream *stream, uint64_t size, const char *encoding,
                            GError **error);
void dama_source_free(DamaSource *self);

/* The text ahead, ended by a NUL: `wanted` bytes or more, unless the input ends sooner. It is
 * valid until the next peek. */
const char *dama_source_peek(DamaSource *self, size_t wanted);
/* Moves on to `to`, which lies in the text last peeked at. */
void dama_source_advance(DamaSource *self, const char *to);

/* Sets a mark where the text ahead begins. The second gives a new string of the text from there on
 * up to that point; NULL if it was longer than a game's rest may be. */
void dama_source_mark(DamaSource *self);
char *dama_source_dup_marked(const DamaSource *self);

/* The line that the text ahead begins on, and the bytes of text before it. */
uint32_t dama_source_line(const DamaSource *self);
uint64_t dama_source_offset(const DamaSource *self);

double dama_source_progress(const DamaSource *self);
const char *dama_source_guessed_encoding(const DamaSource *self);

/* Why the text ended before the file did, or NULL. It is given once; the caller owns it. */
GError *dama_source_take_error(DamaSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaSource, dama_source_free)
