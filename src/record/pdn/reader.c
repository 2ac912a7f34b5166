/* Joins the three steps of reading: bytes to text, text to tokens, tokens to a game. */
#include "base/i18n.h"
#include "record/pdn/meaning.h"
#include "record/pdn/salvage.h"
#include "record/pdn/syntax.h"

struct DamaPdnReader {
  DamaSource *source;
  DamaSyntax *syntax;
  uint32_t number;
  uint32_t line;
  const DamaPdnGame *bad; /* the last game, if its moves may be to blame */
  bool bad_syntax;
};

G_DEFINE_QUARK(dama_pdn_error, dama_pdn_error)

static DamaPdnReader *reader_new(DamaSource *source, bool own) {
  if (!source)
    return NULL;
  DamaPdnReader *self = g_new0(DamaPdnReader, 1);
  self->source = source;
  self->syntax = dama_syntax_new(source, own);
  return self;
}

DamaPdnReader *dama_pdn_reader_open(const char *path, const char *encoding, GError **error) {
  return reader_new(dama_source_open(path, encoding, error), false);
}

DamaPdnReader *dama_pdn_reader_new(GBytes *bytes, const char *encoding, GError **error) {
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
  return reader_new(dama_source_new(stream, g_bytes_get_size(bytes), encoding, error), false);
}

void dama_pdn_reader_free(DamaPdnReader *self) {
  if (!self)
    return;
  dama_syntax_free(self->syntax);
  dama_source_free(self->source);
  g_free(self);
}

static bool may_be_in_moves(const GError *error) {
  return error->code == DAMA_PDN_ERROR_SYNTAX || error->code == DAMA_PDN_ERROR_ILLEGAL_MOVE ||
         error->code == DAMA_PDN_ERROR_AMBIGUOUS_MOVE;
}

bool dama_pdn_reader_next(DamaPdnReader *self, DamaRecord **record, GError **error) {
  DamaFault fault = {NULL};
  const DamaPdnGame *game = dama_syntax_next(self->syntax, &fault);
  self->bad_syntax = fault.error != NULL;
  *record = game && !fault.error ? dama_pdn_interpret(game, &fault) : NULL;
  self->bad = game && !*record && may_be_in_moves(fault.error) ? game : NULL;
  if (!game) {
    fault = (DamaFault){dama_source_take_error(self->source), dama_source_line(self->source)};
    if (self->number == 0)
      dama_fault_set(&fault, DAMA_PDN_ERROR_NO_GAMES, 1, _("No game was found in the text"));
    if (!fault.error)
      return false;
  }
  self->number++;
  self->line = *record ? game->line : fault.line;
  if (fault.error)
    g_propagate_error(error, fault.error);
  return true;
}

DamaRecord *dama_pdn_reader_salvage(DamaPdnReader *self) {
  if (!self->bad)
    return NULL;
  guint tokens = self->bad->tokens->len;
  g_autofree char *unread =
      self->bad_syntax ? dama_syntax_dup_unread(self->syntax, &tokens) : g_strdup("");
  return unread ? dama_pdn_salvage(self->bad, tokens, unread) : NULL;
}

uint32_t dama_pdn_reader_game_number(const DamaPdnReader *self) {
  return self->number;
}

uint32_t dama_pdn_reader_line(const DamaPdnReader *self) {
  return self->line;
}

double dama_pdn_reader_progress(const DamaPdnReader *self) {
  return dama_source_progress(self->source);
}

const char *dama_pdn_reader_guessed_encoding(const DamaPdnReader *self) {
  return dama_source_guessed_encoding(self->source);
}

DamaRecord *dama_pdn_parse(const char *text, GError **error) {
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(text, -1, NULL);
  g_autoptr(DamaPdnReader) reader = reader_new(dama_source_new(stream, 0, NULL, error), true);
  DamaRecord *record = NULL;
  if (reader)
    dama_pdn_reader_next(reader, &record, error);
  return record;
}
