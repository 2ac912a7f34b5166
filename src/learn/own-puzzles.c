#include "learn/own-puzzles.h"

#include "base/i18n.h"
#include "record/annotation.h"
#include "record/pdn.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { PROBLEMS_TOLD = 50 };

DamaRecord *dama_own_puzzle_new(const DamaPosition *position, const DamaMove *moves, size_t length,
                                const char *note) {
  DamaRecord *record = dama_record_new(position);
  DamaNode *node = dama_record_root(record);
  dama_node_set_remark(node, note);
  for (size_t ply = 0; ply < length; ply++)
    node = dama_node_play(node, moves[ply]);
  return record;
}

DamaPuzzle dama_own_puzzle_task(const DamaRecord *record) {
  const DamaNode *node = dama_record_root(record);
  DamaPuzzle task = {dama_position_hash(&node->position), node->position};
  while ((node = node->next) && task.length < DAMA_PUZZLE_MAX_PLIES)
    task.moves[task.length++] = node->move;
  task.length = dama_solution_length(task.length);
  return task;
}

char *dama_own_puzzle_note(const DamaRecord *record) {
  return dama_comment_remark(dama_record_root(record)->comment);
}

/* A new string that says why a game is no puzzle, or NULL. */
static char *find_fault(const DamaRecord *record) {
  const uint32_t plies = dama_record_last(record)->ply;
  if (plies == 0)
    return g_strdup(_("The puzzle has no solution"));
  if (plies > DAMA_PUZZLE_MAX_PLIES + 1)
    return g_strdup_printf(_("Too many moves for a puzzle: the limit is %u"),
                           (DAMA_PUZZLE_MAX_PLIES + 1) / 2);
  if (dama_outcome(&dama_record_root(record)->position, 1, NULL) != DAMA_OUTCOME_NONE)
    return g_strdup(_("The game is already over in this position"));
  g_autofree char *pdn = dama_pdn_format(record);
  g_autofree char *limit = g_format_size(DAMA_MAX_PUZZLE_BYTES);
  return strlen(pdn) > DAMA_MAX_PUZZLE_BYTES
             ? g_strdup_printf(_("The puzzle has too much text: the limit is %s"), limit)
             : NULL;
}

static void refuse(DamaPuzzleFile *self, const DamaPdnReader *reader, const char *cause) {
  if (self->refused++ < PROBLEMS_TOLD)
    /* Translators: a line of a file, and what is wrong there. */
    g_ptr_array_add(self->problems,
                    g_strdup_printf(_("Line %u: %s"), MAX(dama_pdn_reader_line(reader), 1), cause));
}

static char *name_of_file(const char *path) {
  char *name = g_filename_display_basename(path);
  char *dot = strrchr(name, '.');
  if (dot && dot > name)
    *dot = '\0';
  return name;
}

/* Takes `record`. Returns whether there may be room for more. */
static bool take_puzzle(DamaPuzzleFile *self, const DamaPdnReader *reader, DamaRecord *record) {
  const char *set = dama_record_tag(record, DAMA_TAG_PUZZLE_SET);
  if (!self->name && set && *set)
    self->name = g_strdup(set);
  dama_record_set_tag(record, DAMA_TAG_PUZZLE_SET, NULL);
  const bool full = self->puzzles->len == DAMA_MAX_SET_PUZZLES;
  g_autofree char *fault =
      full ? g_strdup_printf(_("The rest of the file was not read: the limit of a set is %u"),
                             DAMA_MAX_SET_PUZZLES)
           : find_fault(record);
  if (fault) {
    refuse(self, reader, fault);
    dama_record_free(record);
  } else {
    g_ptr_array_add(self->puzzles, record);
  }
  return !full;
}

DamaPuzzleFile *dama_puzzle_file_read(const char *path, DamaGoOnFunc go_on, void *data,
                                      GError **error) {
  GStatBuf facts;
  if (g_stat(path, &facts) == 0 && facts.st_size > DAMA_MAX_PUZZLE_FILE_BYTES) {
    g_autofree char *limit = g_format_size(DAMA_MAX_PUZZLE_FILE_BYTES);
    g_set_error(error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_LIMIT,
                _("The file is too large for a set of puzzles: the limit is %s"), limit);
    return NULL;
  }
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_open(path, NULL, error);
  if (!reader)
    return NULL;
  g_autoptr(DamaPuzzleFile) self = g_new0(DamaPuzzleFile, 1);
  self->puzzles = g_ptr_array_new_with_free_func((GDestroyNotify)dama_record_free);
  self->problems = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (bool room = true; room;) {
    if (go_on && !go_on(dama_pdn_reader_progress(reader), data)) {
      g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, g_strerror(ECANCELED));
      return NULL;
    }
    DamaRecord *record = NULL;
    g_autoptr(GError) fault = NULL;
    if (!dama_pdn_reader_next(reader, &record, &fault))
      break;
    if (record)
      room = take_puzzle(self, reader, record);
    else
      refuse(self, reader, fault->message);
  }
  if (!self->name)
    self->name = name_of_file(path);
  self->encoding = dama_pdn_reader_guessed_encoding(reader);
  return g_steal_pointer(&self);
}

void dama_puzzle_file_free(DamaPuzzleFile *self) {
  g_free(self->name);
  g_ptr_array_unref(self->puzzles);
  g_ptr_array_unref(self->problems);
  g_free(self);
}

char *dama_puzzle_file_format(const char *name, const GPtrArray *puzzles) {
  GString *out = g_string_new(NULL);
  for (uint32_t i = 0; i < puzzles->len; i++) {
    dama_record_set_tag(puzzles->pdata[i], DAMA_TAG_PUZZLE_SET, name);
    dama_pdn_write(puzzles->pdata[i], out);
  }
  return g_string_free(out, FALSE);
}
