/* A stored review. The first line names the form, the effort and the engine, the second is the rule
 * set and the start position, and each move has a line of fields parted by tabs: judgement, kind,
 * trade and square, the played line and the best line. A line of play is its score, proof, plies
 * and moves. Form 1 has no effort and no square. */
#include "review/review-private.h"

#include "review/trade.h"

#define SIGNATURE "dama-review "

enum { HEADER_LINES = 2, LINE_NUMBERS = 3, TRADE_NUMBERS = 5 };
enum { JUDGEMENT, KIND, TRADE, PLAYED, BEST, FIELDS };

static char *describe_start(const DamaReview *self) {
  const DamaPosition *start = dama_review_positions(self);
  char fen[DAMA_FEN_SIZE];
  return g_strdup_printf("%s %s", dama_rules_name(start->rules), dama_fen_format(start, fen));
}

static void write_line(const DamaLine *line, DamaPosition position, GString *out) {
  g_string_append_printf(out, "\t%d %d %u", line->score, line->proof, line->plies);
  for (uint32_t i = 0; i < line->length; i++) {
    char move[DAMA_MOVE_TEXT_SIZE];
    g_string_append_printf(out, " %s", dama_move_format(&position, line->moves[i], move));
    position = dama_play(&position, line->moves[i]);
  }
}

char *dama_review_serialize(const DamaReview *self) {
  g_return_val_if_fail(dama_review_is_finished(self), NULL);
  g_autofree char *start = describe_start(self);
  GString *out = g_string_new(NULL);
  const DamaReviewOrigin *origin = dama_review_origin(self);
  g_string_printf(out, SIGNATURE "%u ", origin->form);
  if (origin->form > 1)
    g_string_append_printf(out, "%u ", origin->effort);
  g_string_append_printf(out, "%s\n%s", origin->engine, start);
  for (uint32_t ply = 1; ply <= dama_review_plies(self); ply++) {
    const DamaVerdict *verdict = dama_review_verdict(self, ply);
    const DamaTrade *trade = &verdict->trade;
    g_string_append_printf(out, "\n%s\t%d\t%u %u %d %d %d", dama_judgement_id(verdict->judgement),
                           verdict->kind, trade->gives, trade->takes, trade->gives_king,
                           trade->takes_king, trade->crowns);
    if (origin->form > 1)
      g_string_append_printf(out, " %u", verdict->square);
    write_line(&verdict->played, dama_review_positions(self)[ply - 1], out);
    write_line(&verdict->best, dama_review_positions(self)[ply - 1], out);
  }
  return g_string_free(out, FALSE);
}

static bool read_numbers(char **words, size_t count, int64_t min, int64_t max, gint64 *numbers) {
  for (size_t i = 0; i < count; i++)
    if (!words[i] || !g_ascii_string_to_signed(words[i], 10, min, max, &numbers[i], NULL))
      return false;
  return true;
}

static bool read_line(const char *text, DamaPosition position, DamaLine *line) {
  g_auto(GStrv) words = g_strsplit(text, " ", LINE_NUMBERS + DAMA_MAX_LINE_PLIES);
  gint64 numbers[LINE_NUMBERS];
  if (!read_numbers(words, LINE_NUMBERS, -DAMA_SCORE_WIN, DAMA_SCORE_WIN, numbers) ||
      numbers[1] < DAMA_PROOF_NONE || numbers[1] > DAMA_PROOF_LOSS || numbers[2] < 0)
    return false;
  *line = (DamaLine){(int32_t)numbers[0], (DamaProof)numbers[1], (uint32_t)numbers[2]};
  for (char **word = words + LINE_NUMBERS; *word; word++) {
    DamaMove move;
    if (dama_move_find(&position, *word, &move) != 1)
      return false;
    line->moves[line->length++] = move;
    position = dama_play(&position, move);
  }
  return line->length > 0;
}

static bool read_verdict(const char *text, const DamaPosition *before, DamaVerdict *verdict) {
  g_auto(GStrv) fields = g_strsplit(text, "\t", FIELDS);
  if (g_strv_length(fields) != FIELDS)
    return false;
  g_auto(GStrv) words = g_strsplit(fields[TRADE], " ", TRADE_NUMBERS + 1);
  gint64 kind;
  gint64 square = 0;
  gint64 trade[TRADE_NUMBERS];
  if (!read_numbers(fields + KIND, 1, 0, DAMA_MISTAKE_KINDS - 1, &kind) ||
      !read_numbers(words, TRADE_NUMBERS, 0, DAMA_MAX_PIECES, trade) ||
      (words[TRADE_NUMBERS] &&
       !read_numbers(words + TRADE_NUMBERS, 1, 0, DAMA_SQUARES - 1, &square)))
    return false;
  *verdict = (DamaVerdict){
      .kind = kind, .trade = {trade[0], trade[1], trade[2], trade[3], trade[4]}, .square = square};
  for (DamaJudgement judgement = DAMA_JUDGEMENT_FORCED; judgement < DAMA_JUDGEMENTS; judgement++)
    if (strcmp(fields[JUDGEMENT], dama_judgement_id(judgement)) == 0)
      verdict->judgement = judgement;
  return verdict->judgement != DAMA_JUDGEMENT_PENDING &&
         read_line(fields[PLAYED], *before, &verdict->played) &&
         read_line(fields[BEST], *before, &verdict->best);
}

/* Form 1 counted a king that was both made and taken in a combination as its prize. */
static void recount_combination(DamaVerdict *verdict, const DamaPosition *before) {
  const DamaLine *played = &verdict->played;
  const DamaPosition after = dama_play(before, played->moves[0]);
  if (verdict->kind == DAMA_MISTAKE_ALLOWS_COMBINATION)
    verdict->trade = dama_trade_of(&after, played->moves + 1, played->length - 1);
  else if (verdict->kind == DAMA_MISTAKE_MISSES_COMBINATION)
    verdict->trade = dama_trade_of(before, verdict->best.moves, verdict->best.length);
}

static bool read_origin(const char *text, DamaReviewOrigin *origin) {
  g_auto(GStrv) words = g_strsplit(text, " ", 3);
  gint64 form;
  gint64 effort = 1;
  if (!read_numbers(words, 1, 1, DAMA_REVIEW_FORM, &form) ||
      (form > 1 && !read_numbers(words + 1, 1, 1, DAMA_MAX_EFFORT, &effort)))
    return false;
  *origin = (DamaReviewOrigin){form, effort, g_strjoinv(" ", words + (form > 1 ? 2 : 1))};
  return true;
}

DamaReview *dama_review_deserialize(const char *text, const DamaRecord *record) {
  if (!text || !g_str_has_prefix(text, SIGNATURE))
    return NULL;
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  DamaReviewOrigin origin;
  if (!read_origin(lines[0] + strlen(SIGNATURE), &origin))
    return NULL;
  g_autoptr(DamaReview) self = dama_review_new_stored(record, origin);
  g_autofree char *start = describe_start(self);
  if (g_strv_length(lines) != HEADER_LINES + dama_review_plies(self) ||
      strcmp(lines[1], start) != 0)
    return NULL;
  for (uint32_t ply = 1; ply <= dama_review_plies(self); ply++) {
    DamaVerdict verdict;
    if (!read_verdict(lines[HEADER_LINES + ply - 1], &dama_review_positions(self)[ply - 1],
                      &verdict) ||
        !dama_move_equal(verdict.played.moves[0], dama_review_move(self, ply)))
      return NULL;
    if (origin.form == 1 && dama_judgement_is_bad(verdict.judgement))
      recount_combination(&verdict, &dama_review_positions(self)[ply - 1]);
    dama_review_set_verdict(self, ply, &verdict);
  }
  return g_steal_pointer(&self);
}
