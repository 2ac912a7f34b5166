#include "cli/io.h"

#include "base/i18n.h"
#include "base/json.h"
#include "record/details.h"
#include "record/pdn.h"
#include "record/position-text.h"
#include "store/auto-backup.h"
#include "store/profiles.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool dama_read_position(const DamaCommand *command, const char *fen, DamaRules rules,
                        DamaPosition *position) {
  g_autoptr(GError) error = NULL;
  if (!fen)
    *position = dama_position_start(rules);
  else if (!dama_position_read(fen, rules, position, &error))
    dama_command_failed(command, "%s", error->message);
  return !error;
}

bool dama_read_line(FILE *in, GString *line, size_t limit) {
  g_string_truncate(line, 0);
  int c = 0;
  /* A NUL would hide the rest of the line from its reader. */
  while ((c = getc(in)) != EOF && c != '\n')
    if (line->len <= limit)
      g_string_append_c(line, c ? (char)c : '?');
  if (line->len <= limit && g_str_has_prefix(line->str, BYTE_ORDER_MARK))
    g_string_erase(line, 0, sizeof BYTE_ORDER_MARK - 1);
  return c != EOF || line->len > 0;
}

DamaExit dama_report_range(const DamaCommand *command, const char *name, int32_t min, int32_t max) {
  /* Translators: %s is the name of an option, such as --depth. */
  return dama_command_misused(command, _("%s must be from %d to %d"), name, min, max);
}

/* Text from a file must not steer the terminal. */
static char *blank_controls(char *text) {
  for (char *c = text; *c; c++)
    if (g_ascii_iscntrl(*c))
      *c = ' ';
  return text;
}

static void report(const char *path, const DamaPdnReader *reader, GError *error) {
  fprintf(stderr, "%s:%u: ", path, dama_pdn_reader_line(reader));
  blank_controls(error->message);
  if (error->domain == DAMA_PDN_ERROR && error->code < DAMA_PDN_ERROR_ENCODING)
    fprintf(stderr, _("game %u: %s\n"), dama_pdn_reader_game_number(reader), error->message);
  else
    fprintf(stderr, "%s\n", error->message);
}

uint32_t dama_read_games(const char *path, const char *encoding, DamaGameFunc func, void *data) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_open(path, encoding, &error);
  if (!reader) {
    fprintf(stderr, "%s: %s\n", path, error->message);
    return 1;
  }
  uint32_t bad = 0;
  DamaRecord *record;
  for (bool go_on = true; go_on && dama_pdn_reader_next(reader, &record, &error);) {
    if (record) {
      go_on = func(record, data);
      dama_record_free(record);
    } else {
      report(path, reader, error);
      g_clear_error(&error);
      bad++;
    }
  }
  const char *guessed = dama_pdn_reader_guessed_encoding(reader);
  if (guessed)
    fprintf(stderr, _("%s: not Unicode, so read as %s; choose another with --encoding\n"), path,
            guessed);
  return bad;
}

static char *player_name(const DamaRecord *record, DamaSide side) {
  g_autofree char *name = blank_controls(dama_record_player_name(record, side));
  return dama_isolate(name);
}

char *dama_game_summary(const DamaRecord *record) {
  const DamaNode *last = dama_record_last(record);
  char fen[DAMA_FEN_SIZE];
  g_autofree char *white = player_name(record, DAMA_WHITE);
  g_autofree char *black = player_name(record, DAMA_BLACK);
  g_autofree char *length = g_strdup_printf(ngettext("%u ply", "%u plies", last->ply), last->ply);
  /* Translators: White, Black, the result such as 1-0, the length, the rule set's name in Latin
   * letters, and the last position as FEN. */
  return g_strdup_printf(
      _("%s – %s, %s, %s, %s, %s"), white, black, dama_result_text(dama_record_result(record)),
      length, dama_rules_name(last->position.rules), dama_fen_format(&last->position, fen));
}

static const char *tag_or_empty(const DamaRecord *record, const char *name) {
  const char *value = dama_record_tag(record, name);
  return value ? value : "";
}

void dama_game_write_json(GString *out, const DamaRecord *record) {
  const DamaNode *last = dama_record_last(record);
  char fen[DAMA_FEN_SIZE];
  dama_json_string(out, "white", tag_or_empty(record, "White"));
  dama_json_string(out, "black", tag_or_empty(record, "Black"));
  dama_json_string(out, "result", dama_result_text(dama_record_result(record)));
  dama_json_string(out, "rules", dama_rules_name(last->position.rules));
  dama_json_int(out, "plies", last->ply);
  dama_json_string(out, "fen", dama_fen_format(&last->position, fen));
}

DamaExit dama_database_failed(const DamaCommand *command, const char *path, const GError *error) {
  dama_command_failed(command, "%s: %s", path, error->message);
  /* It is the window that sets a damaged library aside: here, a mistyped --db can name any file. */
  g_autofree char *backup = dama_latest_backup(path);
  if (backup && g_error_matches(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED))
    dama_command_failed(
        command, _("The library is left untouched. The last automatic backup is %s"), backup);
  return DAMA_EXIT_FAILURE;
}

DamaStore *dama_database_open(const DamaCommand *command, const char *path,
                              DamaStoreAccess access) {
  g_autofree char *chosen = path ? g_strdup(path) : dama_store_default_path();
  if (path && access == DAMA_STORE_READ && !g_file_test(path, G_FILE_TEST_EXISTS))
    dama_command_failed(command, _("%s does not exist, so it has no games"), path);
  g_autoptr(GError) error = NULL;
  DamaStore *store = dama_store_open(chosen, access, &error);
  if (!store)
    dama_database_failed(command, chosen, error);
  /* If this cannot be found out, the command meets the same failure and reports it. */
  g_autofree char *backup = NULL;
  if (store && dama_store_find_loss(store, &backup, NULL) && backup)
    dama_command_failed(
        command, _("The library was removed, emptied or replaced. The last automatic backup is %s"),
        backup);
  return store;
}

int64_t dama_database_profile(const DamaCommand *command, DamaStore *store, const char *name) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) profiles = dama_store_profiles(store, &error);
  if (!profiles) {
    dama_database_failed(command, dama_store_path(store), error);
    return 0;
  }
  const DamaProfile *profile =
      name ? dama_profile_with_name(profiles, name) : &g_array_index(profiles, DamaProfile, 0);
  if (!profile)
    dama_command_failed(command, _("There is no profile named “%s”"), name);
  return profile ? profile->id : 0;
}
