#include "review/review.h"
#include "base/i18n.h"
#include "base/json.h"
#include "cli/command.h"
#include "cli/io.h"
#include "record/pdn.h"
#include "review/overview.h"

#include <locale.h>
#include <stdio.h>

enum { DEFAULT_MAX_THREADS = 8 };

typedef struct {
  gboolean json;
  gboolean deeper;
  int threads;
  int effort;
} Options;

static void write_line(GString *out, const char *key, DamaPosition position, const DamaLine *line,
                       uint32_t from) {
  dama_json_begin_array(out, key);
  for (uint32_t i = 0; i < line->length; i++) {
    char text[DAMA_MOVE_TEXT_SIZE];
    if (i >= from)
      dama_json_string(out, NULL, dama_move_format(&position, line->moves[i], text));
    position = dama_play(&position, line->moves[i]);
  }
  dama_json_end_array(out);
}

static void write_move(GString *out, const DamaReview *review, uint32_t ply) {
  const DamaPosition *before = &dama_review_positions(review)[ply - 1];
  const DamaVerdict *verdict = dama_review_verdict(review, ply);
  char text[DAMA_MOVE_TEXT_SIZE];
  double chance;
  dama_review_chance(review, ply, &chance);
  dama_json_begin_object(out, NULL);
  dama_json_string(out, "move", dama_move_format(before, dama_review_move(review, ply), text));
  dama_json_string(out, "best", dama_move_format(before, verdict->best.moves[0], text));
  dama_json_string(out, "judgement", dama_judgement_id(verdict->judgement));
  dama_json_int(out, "score", verdict->played.score);
  dama_json_double(out, "loss", dama_verdict_loss(verdict, before->rules));
  dama_json_double(out, "white_chance", chance);
  g_autofree char *sentence = dama_verdict_sentence(verdict, before);
  if (sentence)
    dama_json_string(out, "sentence", sentence);
  if (dama_judgement_is_bad(verdict->judgement)) {
    dama_json_string(out, "kind", dama_mistake_kind_id(verdict->kind));
    write_line(out, "better_line", *before, &verdict->best, 0);
    write_line(out, "refutation", *before, &verdict->played, 1);
  }
  dama_json_end_object(out);
}

static void write_advice(GString *out, const DamaReview *review, DamaSide side) {
  const DamaOverview overview = dama_overview_of(review, &side);
  dama_json_begin_object(out, side == DAMA_WHITE ? "white" : "black");
  if (overview.find)
    dama_json_int(out, "find", overview.find);
  if (overview.has_practice)
    dama_json_string(out, "practice", dama_mistake_kind_id(overview.practice));
  dama_json_end_object(out);
}

static void write_summary(GString *out, const DamaReview *review) {
  const DamaOverview overview = dama_overview_of(review, NULL);
  g_autofree char *course = dama_overview_course(&overview, review);
  dama_json_begin_object(out, "summary");
  dama_json_string(out, "course", course);
  dama_json_begin_array(out, "moments");
  for (uint32_t i = 0; i < overview.moment_count; i++)
    dama_json_int(out, NULL, overview.moments[i]);
  dama_json_end_array(out);
  write_advice(out, review, DAMA_WHITE);
  write_advice(out, review, DAMA_BLACK);
  dama_json_end_object(out);
}

static void write_json(GString *out, const DamaReview *review, const DamaRecord *record) {
  dama_json_begin_object(out, NULL);
  dama_game_write_json(out, record);
  dama_json_string(out, "engine", dama_review_engine_version(review));
  dama_json_int(out, "effort", dama_review_effort(review));
  dama_json_begin_object(out, "accuracy");
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const char *key = side == DAMA_WHITE ? "white" : "black";
    const double accuracy = dama_review_summary(review, side).accuracy;
    if (accuracy >= 0)
      dama_json_double(out, key, accuracy);
    else
      dama_json_string(out, key, NULL);
  }
  dama_json_end_object(out);
  write_summary(out, review);
  dama_json_begin_array(out, "moves");
  for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++)
    write_move(out, review, ply);
  dama_json_end_array(out);
  dama_json_end_object(out);
  g_string_append_c(out, '\n');
}

static bool review_game(DamaRecord *record, void *data) {
  const Options *options = data;
  g_autoptr(DamaReview) review = dama_review_new_with_effort(record, options->effort);
  g_autoptr(GString) out = g_string_new(NULL);
  dama_review_run(review, options->threads);
  /* Files and JSON are the same in every locale, their sentences too; errors are translated. */
  g_autofree char *language = g_strdup(setlocale(LC_MESSAGES, NULL));
  setlocale(LC_MESSAGES, "C");
  if (options->json) {
    write_json(out, review, record);
  } else {
    dama_review_annotate(review, record);
    dama_pdn_write(record, out);
  }
  setlocale(LC_MESSAGES, language);
  return fputs(out->str, stdout) >= 0 && fflush(stdout) == 0;
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  Options chosen = {.threads = (int)MIN(g_get_num_processors(), DEFAULT_MAX_THREADS), .effort = 1};
  g_autofree char *encoding = NULL;
  const GOptionEntry options[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &chosen.json, N_("Print JSON")},
      {"threads", 0, 0, G_OPTION_ARG_INT, &chosen.threads, N_("Number of threads"), "N"},
      {"effort", 0, 0, G_OPTION_ARG_INT, &chosen.effort,
       N_("Multiply the search time by this number"), "N"},
      {"deeper", 0, 0, G_OPTION_ARG_NONE, &chosen.deeper,
       N_("Search as long as Review Deeper does")},
      DAMA_ENCODING_OPTION(&encoding),
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 1, INT32_MAX, &argc, &argv))
    return DAMA_EXIT_USAGE;
  if (chosen.threads < 1 || chosen.threads > DAMA_MAX_THREADS)
    return dama_report_range(self, "--threads", 1, DAMA_MAX_THREADS);
  if (chosen.effort < 1 || chosen.effort > DAMA_MAX_EFFORT)
    return dama_report_range(self, "--effort", 1, DAMA_MAX_EFFORT);
  if (chosen.deeper)
    chosen.effort = MAX(chosen.effort, DAMA_DEEPER_EFFORT);
  uint32_t bad = 0;
  for (int i = 1; i < argc; i++)
    bad += dama_read_games(argv[i], encoding, review_game, &chosen);
  return bad > 0 ? DAMA_EXIT_FAILURE : DAMA_EXIT_OK;
}

const DamaCommand dama_command_review = {"review", "FILE…",
                                         N_("Find and explain the mistakes in games"), run};
