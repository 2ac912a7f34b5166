/* Games as PDN 3.0. Readers and writers share no state, so each can run on any one thread. */
#pragma once

#include "record/record.h"

#include <gio/gio.h>

#define DAMA_PDN_ERROR (dama_pdn_error_quark())
GQuark dama_pdn_error_quark(void);

typedef enum {
  DAMA_PDN_ERROR_SYNTAX,
  DAMA_PDN_ERROR_OTHER_GAME, /* another kind of draughts */
  DAMA_PDN_ERROR_POSITION,
  DAMA_PDN_ERROR_ILLEGAL_MOVE,
  DAMA_PDN_ERROR_AMBIGUOUS_MOVE,
  DAMA_PDN_ERROR_LIMIT,
  DAMA_PDN_ERROR_ENCODING,
  DAMA_PDN_ERROR_NO_GAMES, /* the whole input holds no game */
} DamaPdnError;

/* Input past these is refused. Whoever lets users type a tag or a comment keeps within them. */
enum {
  DAMA_PDN_MAX_FILE_BYTES = 2000 * 1000 * 1000,
  DAMA_PDN_MAX_GAME_BYTES = 16 * 1000 * 1000,
  DAMA_PDN_MAX_MOVES = 100 * 1000, /* plies in one game, with its variations */
  DAMA_PDN_MAX_NESTING = 200,
  DAMA_PDN_MAX_TAGS = 500,
  DAMA_PDN_MAX_TAG_BYTES = 100 * 1000,
  DAMA_PDN_MAX_COMMENT_BYTES = 1000 * 1000,
  DAMA_PDN_MAX_REST_BYTES = 1000 * 1000,
};

typedef struct DamaPdnReader DamaPdnReader;

/* Streams a file; "-" is standard input. A NULL `encoding` reads UTF-8, UTF-16 and UTF-32, and
 * other text as Windows-1254. Any other is a name that iconv knows, for the text that is not
 * Unicode. */
DamaPdnReader *dama_pdn_reader_open(const char *path, const char *encoding, GError **error);
/* The same for pasted or downloaded bytes, of which it keeps a reference. */
DamaPdnReader *dama_pdn_reader_new(GBytes *bytes, const char *encoding, GError **error);
void dama_pdn_reader_free(DamaPdnReader *self);

/* Returns false at the end. Otherwise it sets either `record`, which the caller owns, or `error`
 * for a bad game, after which reading goes on. The message is translated and gives the move and
 * the cause. A failure to read, and input with no game at all, are reported in the same way. */
bool dama_pdn_reader_next(DamaPdnReader *self, DamaRecord **record, GError **error);

/* After an error: that game up to its bad move, with all the rest as in correction.h. NULL if the
 * fault is not in its moves. The caller owns it. */
DamaRecord *dama_pdn_reader_salvage(DamaPdnReader *self);

/* Of the last game or error: the game's number in the file, from 1; and the line of the fault, or
 * else of the game's start. */
uint32_t dama_pdn_reader_game_number(const DamaPdnReader *self);
uint32_t dama_pdn_reader_line(const DamaPdnReader *self);

/* From 0 to 1; it stays 0 for a pipe. */
double dama_pdn_reader_progress(const DamaPdnReader *self);

/* "Windows-1254" once text that is not Unicode was read so without being asked for; else NULL.
 * Tell the user, and offer another encoding. */
const char *dama_pdn_reader_guessed_encoding(const DamaPdnReader *self);

/* Version 1.0 kept less of some files. For a game from dama_pdn_reader_next(), this is the text
 * that it stored, by which a library knows the game again; NULL if that is today's text too. */
const char *dama_pdn_former_text(const DamaRecord *record);

/* The first game of a text that dama_pdn_write() made. The limits on a game do not apply, so that
 * whatever was saved can be loaded. */
DamaRecord *dama_pdn_parse(const char *text, GError **error);

/* Appends a game and an empty line. Reading and writing it again gives the same bytes, and games
 * with equal tags, moves and annotations give equal bytes, whatever order their tags were in. */
void dama_pdn_write(const DamaRecord *record, GString *out);
char *dama_pdn_format(const DamaRecord *record);

/* "1-0", "0-1", "1/2-1/2" or "*". */
const char *dama_result_text(DamaResult result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPdnReader, dama_pdn_reader_free)
