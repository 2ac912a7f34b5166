#include "record/date.h"
#include "record/details.h"
#include "record/edit.h"
#include "record/position-text.h"
#include "samples.h"

static void test_travel(void) {
  g_autoptr(DamaRecord) record = read_first("1. a3-a4 0-1", NULL);
  const DamaDetails details = {DAMA_MODE_COMPUTER,
                               DAMA_BLACK,
                               {5, 0},
                               DAMA_HELP_HINT | DAMA_HELP_TAKE_BACK,
                               -2,
                               true,
                               40,
                               true,
                               DAMA_ENDING_RESIGNATION,
                               300000,
                               2500,
                               {1001, 299999}};
  dama_record_set_details(record, &details);
  dama_record_set_tag(record, DAMA_TAG_NOTES, "one\r\n\"two\" \\n");
  dama_record_stamp(record);

  g_autofree char *text = dama_pdn_format(record);
  g_autoptr(DamaRecord) loaded = read_first(text, NULL);
  const DamaDetails read = dama_record_details(loaded);
  g_assert_cmpint(read.mode, ==, DAMA_MODE_COMPUTER);
  g_assert_cmpint(read.own_side, ==, DAMA_BLACK);
  g_assert_cmpmem(read.levels, sizeof read.levels, details.levels, sizeof details.levels);
  g_assert_cmpuint(read.help, ==, details.help);
  g_assert_cmpint(read.handicap, ==, -2);
  g_assert_true(read.touch_move && read.starred);
  g_assert_cmpuint(read.touched, ==, 40);
  g_assert_cmpint(read.ending, ==, DAMA_ENDING_RESIGNATION);
  g_assert_cmpstr(dama_record_tag(loaded, "TimeControl"), ==, "300+2.5");
  g_assert_cmpint(read.increment_ms, ==, 2500);
  g_assert_cmpmem(read.clocks_ms, sizeof read.clocks_ms, details.clocks_ms, sizeof read.clocks_ms);
  g_assert_cmpstr(dama_record_tag(loaded, DAMA_TAG_NOTES), ==, "one\n\"two\" \\n");
  g_assert_true(g_uuid_string_is_valid(dama_record_tag(loaded, DAMA_TAG_ID)));

  g_autofree char *white = dama_record_player_name(loaded, DAMA_WHITE);
  g_autofree char *black = dama_record_player_name(loaded, DAMA_BLACK);
  g_assert_cmpstr(white, ==, "Computer, level 5");
  g_assert_cmpstr(black, ==, "You");
}

static void test_star_leaves_no_trace(void) {
  g_autoptr(DamaRecord) record =
      read_first("[TimeControl \"40/9000\"] [FEN \"W:WKa1,h2:Ba5\"] 1. a1xa6 1-0", NULL);
  g_autofree char *before = dama_pdn_format(record);
  DamaDetails details = dama_record_details(record);
  g_assert_cmpint(details.ending, ==, DAMA_ENDING_NO_PIECES);
  details.starred = true;
  dama_record_set_details(record, &details);
  details.starred = false;
  dama_record_set_details(record, &details);
  g_autofree char *after = dama_pdn_format(record);
  g_assert_cmpstr(after, ==, before);

  dama_record_set_result(record, DAMA_RESULT_DRAW);
  g_assert_cmpint(dama_record_details(record).ending, ==, DAMA_ENDING_NONE);
}

static void test_dates(void) {
  static const char *const march_14[] = {
      "2026.03.14",
      "2026-3-14",
      "2026/03/14",
      "14.03.2026",
      "14/3/26",
      "03/14/2026",
      "20260314",
      "14 Mart 2026",
      "14 MART 2026 Cumartesi",
      "March 14th, 2026",
      "14-Mar-26",
      "Sat, 14 Mar 2026",
      "١٤/٠٣/٢٠٢٦",
      "14 آذار 2026",
      "14 Μαρτίου 2026",
      "2026-03-14T18:30:00Z",
      "14.03.2026 18:30",
  };
  static const char *const others[][2] = {
      {"01/02/2024", "2024.02.01"}, {"1950.", "1950.??.??"},
      {"2026.??.??", "2026.??.??"}, {"2026.03.??", "2026.03.??"},
      {"ŞUBAT 2026", "2026.02.??"}, {"3 KASIM 99", "1999.11.03"},
      {"03/2026", "2026.03.??"},    {"1 تشرين الثاني 2020", "2020.11.01"},
      {"30.02.2026", "????.??.??"}, {"last spring", "????.??.??"},
      {"????.03.14", "????.??.??"}, {"2025-2026", "????.??.??"},
      {"", "????.??.??"},
  };
  DamaDate date;
  char text[DAMA_DATE_TEXT_SIZE];
  for (size_t i = 0; i < G_N_ELEMENTS(march_14); i++) {
    g_test_message("%s", march_14[i]);
    g_assert_true(dama_date_parse(march_14[i], &date));
    g_assert_cmpstr(dama_date_format(date, text), ==, "2026.03.14");
  }
  for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
    g_test_message("%s", others[i][0]);
    g_assert_cmpint(dama_date_parse(others[i][0], &date), ==, *others[i][1] != '?');
    g_assert_cmpstr(dama_date_format(date, text), ==, others[i][1]);
  }
}

static void test_position_errors(void) {
  static const char *const cases[][2] = {
      {"", "empty"},       {"X:Wa2:Ba7", "side to move"}, {"W:Wa2,i9:Ba7", "“i9”"},
      {"W:Wa2:Ba2", "a2"}, {"W:Wa8:Ba7", "crowning"},     {"W:Wa2-a4:Ba7,\xff", "square"},
      {"W:Wa2", "Black"},  {"W:Wa1-h3:Ba7", "16"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    DamaPosition position;
    g_assert_false(dama_position_read(cases[i][0], DAMA_RULES_CASUAL, &position, &error));
    g_test_message("%s", error->message);
    g_assert_nonnull(strstr(error->message, cases[i][1]));
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
  }
}

/* Returns the game as edited, having checked that the inverse brings back its very text. */
static DamaRecord *edit_and_undo(const char *pdn, const DamaEdit *edit) {
  g_autoptr(DamaRecord) record = dama_pdn_parse(pdn, NULL);
  g_autofree char *before = dama_pdn_format(record);
  g_autoptr(GStringChunk) texts = g_string_chunk_new(16);
  const DamaEdit copy = dama_edit_copy(edit, texts);
  const DamaEdit inverse = dama_edit_inverse(edit, record, texts);
  dama_edit_apply(&copy, record);
  DamaRecord *edited = dama_record_copy(record);
  dama_edit_apply(&inverse, record);
  g_autofree char *after = dama_pdn_format(record);
  g_assert_cmpstr(after, ==, before);
  return edited;
}

static void test_editing(void) {
  const DamaEdit edit = {.white = "Gül",
                         .event = "",
                         .site = "İzmir",
                         .round = "3",
                         .date = "Mart 2024",
                         .sets_result = true,
                         .result = DAMA_RESULT_DRAW};
  g_autoptr(DamaRecord) entered = edit_and_undo("[Event \"Cup\"] 1. a3-a4 *", &edit);
  g_assert_null(dama_record_tag(entered, "Event"));
  g_assert_cmpstr(dama_record_tag(entered, "Site"), ==, "İzmir");
  g_assert_cmpstr(dama_record_tag(entered, "Round"), ==, "3");
  g_assert_cmpstr(dama_record_tag(entered, "Date"), ==, "2024.03.??");
  g_assert_cmpint(dama_record_result(entered), ==, DAMA_RESULT_DRAW);

  g_autoptr(DamaRecord) two =
      edit_and_undo("[DamaMode \"two-players\"] [White \"Ali\"] [DamaWhiteProfile \"7\"] "
                    "[DamaEnding \"time\"] 1. a3-a4 1-0",
                    &edit);
  g_assert_cmpint(dama_record_result(two), ==, DAMA_RESULT_DRAW);
  g_assert_cmpint(dama_record_details(two).ending, ==, DAMA_ENDING_NONE);
  g_assert_cmpint(dama_record_details(two).profiles[DAMA_WHITE], ==, 0);
}

static void test_results_that_stay(void) {
  static const struct {
    const char *pdn;
    DamaResult asked, kept;
    const char *date;
  } cases[] = {
      {"[DamaMode \"computer\"] 1. a3-a4 0-1", DAMA_RESULT_WHITE, DAMA_RESULT_BLACK, NULL},
      {"[DamaMode \"computer\"] [DamaSent \"1\"] 1. a3-a4 0-1", DAMA_RESULT_WHITE,
       DAMA_RESULT_BLACK, NULL},
      {"[DamaMode \"two-players\"] 1. a3-a4 *", DAMA_RESULT_WHITE, DAMA_RESULT_NONE, "1999.??.??"},
      {"[DamaMode \"two-players\"] 1. a3-a4 1-0", DAMA_RESULT_NONE, DAMA_RESULT_WHITE,
       "1999.??.??"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const DamaEdit edit = {.date = "1999", .sets_result = true, .result = cases[i].asked};
    g_autoptr(DamaRecord) record = edit_and_undo(cases[i].pdn, &edit);
    g_assert_cmpint(dama_record_result(record), ==, cases[i].kept);
    g_assert_cmpstr(dama_record_tag(record, "Date"), ==, cases[i].date);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/details/travel", test_travel);
  g_test_add_func("/details/star-leaves-no-trace", test_star_leaves_no_trace);
  g_test_add_func("/details/dates", test_dates);
  g_test_add_func("/details/position-errors", test_position_errors);
  g_test_add_func("/details/editing", test_editing);
  g_test_add_func("/details/results-that-stay", test_results_that_stay);
  return g_test_run();
}
