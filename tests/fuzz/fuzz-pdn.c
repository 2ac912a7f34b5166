/* Any bytes give games that survive a round trip byte for byte, or errors in UTF-8. */
#include "fuzz.h"
#include "record/correction.h"
#include "record/details.h"
#include "record/pdn.h"

static void check_game(DamaRecord *record) {
  const DamaDetails details = dama_record_details(record);
  dama_record_set_details(record, &details);
  g_autofree char *first = dama_pdn_format(record);
  g_assert_true(g_utf8_validate(first, -1, NULL));
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaRecord) again = dama_pdn_parse(first, &error);
  g_assert_no_error(error);
  g_autofree char *second = dama_pdn_format(again);
  g_assert_cmpstr(first, ==, second);

  /* As an export, it goes through all that is done for typed text, and is one game still. */
  g_autoptr(GBytes) bytes = g_bytes_new_static(first, strlen(first));
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  g_autoptr(DamaRecord) imported = NULL;
  g_assert_true(dama_pdn_reader_next(reader, &imported, &error));
  g_assert_no_error(error);
  g_autofree char *third = dama_pdn_format(imported);
  g_assert_cmpstr(first, ==, third);
  g_assert_false(dama_pdn_reader_next(reader, &(DamaRecord *){NULL}, NULL));
}

static void ignore_removal(const DamaNode *node, void *data) {}

static void check_mending(DamaRecord *record) {
  g_autofree char *before = dama_pdn_format(record);
  DamaHistory *history = dama_history_new(ignore_removal, NULL);
  g_auto(DamaObstacle) obstacle =
      dama_obstacle_find(dama_record_last(record), dama_record_rest(record));
  const DamaCorrection removal = {DAMA_CORRECT_REMOVE};
  dama_record_correct(record, history, dama_record_last(record), &removal);
  dama_record_correct(record, history, dama_record_root(record), &removal);
  dama_history_undo(history);
  dama_history_undo(history);
  dama_history_free(history);
  g_autofree char *after = dama_pdn_format(record);
  g_assert_cmpstr(before, ==, after);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  GError *error = NULL;
  for (DamaRecord *record; dama_pdn_reader_next(reader, &record, &error); g_clear_error(&error)) {
    if (!record) {
      g_assert_true(g_utf8_validate(error->message, -1, NULL));
      record = dama_pdn_reader_salvage(reader);
    }
    if (record)
      check_game(record);
    if (record && dama_record_rest(record))
      check_mending(record);
    dama_record_free(record);
  }
  return 0;
}
