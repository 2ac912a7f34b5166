/* Measures the review. Usage: bench-review PART [GAMES [EFFORT]], where PART is one of
 *   shots      whether allowing a long combination is blamed, and a sound sacrifice is not
 *   games      the time, the kinds and the graph, in games between middle levels
 *   appeal     whether the mistakes in such games hold at EFFORT times the search
 *   beginner   the accuracy and the gifts of a forgetful beginner, in games that it loses
 * With PRINT=1 in the environment, the games go to standard error as PDN. */
#include "engine/levels.h"
#include "record/pdn.h"
#include "review/review.h"
#include "review/trade.h"

#include <stdio.h>
#include <time.h>

enum { THREADS = 2, MAX_PLIES = 140, LOW_LEVEL = 4, LEAST_GIFT = 2 };

static DamaReview *review_of(const DamaRecord *record) {
  DamaReview *review = dama_review_new(record);
  dama_review_run(review, THREADS);
  return review;
}

static double percent(uint32_t part, uint32_t whole) {
  return whole ? 100.0 * part / whole : 0;
}

static char **read_table(const char *name) {
  g_autofree char *path = g_build_filename(TEST_DATA, name, NULL);
  g_autofree char *text = NULL;
  g_autoptr(GError) error = NULL;
  if (!g_file_get_contents(path, &text, NULL, &error))
    g_error("%s", error->message);
  return g_strsplit(g_strchomp(text), "\n", -1);
}

static DamaReview *review_moves(const char *fen, const char *first, const char *rest) {
  g_autofree char *text =
      g_strdup_printf("[Rules \"tournament\"] [FEN \"%s\"] %s %s *", fen, first, rest);
  g_autoptr(DamaRecord) record = dama_pdn_parse(text, NULL);
  return review_of(record);
}

static void measure_shots(void) {
  g_auto(GStrv) rows = read_table("long-shots.tsv");
  uint32_t blamed = 0;
  uint32_t sacrifices = 0;
  uint32_t marked = 0;
  for (char **row = rows + 1; *row; row++) {
    g_auto(GStrv) fields = g_strsplit(*row, "\t", -1);
    g_autoptr(DamaReview) review = review_moves(fields[0], fields[1], fields[4]);
    const DamaVerdict *verdict = dama_review_verdict(review, 1);
    if (verdict->judgement == DAMA_JUDGEMENT_BLUNDER &&
        verdict->kind == DAMA_MISTAKE_ALLOWS_COMBINATION)
      blamed++;
    else
      fprintf(stderr, "row %td: %s, %s\n", row - rows, dama_judgement_id(verdict->judgement),
              dama_mistake_kind_id(verdict->kind));
    for (uint32_t ply = 2; ply < dama_review_plies(review); ply += 2) {
      const bool bad = dama_judgement_is_bad(dama_review_verdict(review, ply)->judgement);
      sacrifices++;
      marked += bad;
      if (bad)
        fprintf(stderr, "row %td: ply %u is marked\n", row - rows, ply);
    }
  }
  printf("blunders that allow a combination: %u of %u\n", blamed, g_strv_length(rows) - 1);
  printf("their sacrifices marked bad: %u of %u\n", marked, sacrifices);

  /* These games end at the first sacrifice, so hindsight is no help. */
  g_auto(GStrv) shots = read_table("shots.tsv");
  marked = 0;
  for (char **row = shots + 1; *row; row++) {
    g_auto(GStrv) fields = g_strsplit(*row, "\t", -1);
    g_autofree char *move = g_strdup_printf("%.2s-%.2s", fields[1], fields[1] + 3);
    g_autoptr(DamaReview) review = review_moves(fields[0], move, "");
    marked += dama_judgement_is_bad(dama_review_verdict(review, 1)->judgement);
  }
  printf("first sacrifices marked bad: %u of %u\n", marked, g_strv_length(shots) - 1);
}

/* It takes what it can, likes to advance, and looks at the reply to four moves in five. */
static DamaMove beginner_move(const DamaPosition *position, GRand *random) {
  const bool looks = g_rand_double(random) < 0.8;
  DAMA_LEGAL_MOVES(moves, position);
  DamaMove choice = moves.moves[0];
  double most = -G_MAXDOUBLE;
  for (size_t i = 0; i < moves.count; i++) {
    const DamaMove move = moves.moves[i];
    const DamaPosition after = dama_play(position, move);
    DAMA_LEGAL_MOVES(replies, &after);
    int32_t least = -dama_material_lead(&after);
    for (size_t r = 0; looks && r < replies.count && replies.moves[r].captured; r++) {
      const DamaPosition answered = dama_play(&after, replies.moves[r]);
      least = MIN(least, dama_material_lead(&answered));
    }
    const bool advances = !(position->kings & dama_bit(move.from)) &&
                          dama_square_rank(move.from) != dama_square_rank(move.to);
    const double worth = least + 0.15 * advances + 0.25 * g_rand_double(random);
    if (worth > most) {
      most = worth;
      choice = move;
    }
  }
  return choice;
}

/* A level of 0 is the beginner. */
static DamaRecord *play_game(uint32_t number, DamaRules rules, const uint32_t levels[2]) {
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){0});
  g_autoptr(GRand) random = g_rand_new_with_seed(number);
  const DamaPosition start = dama_position_start(rules);
  DamaRecord *record = dama_record_new(&start);
  for (DamaNode *node = dama_record_root(record); node->ply < MAX_PLIES;) {
    g_autoptr(GArray) history = dama_node_history(node);
    const uint32_t level = levels[node->position.turn];
    const DamaSearchRequest request = {&g_array_index(history, DamaPosition, 0), history->len,
                                       .strength = dama_level_strength(level),
                                       .seed = number * MAX_PLIES + node->ply};
    if (dama_outcome(request.history, request.history_count, NULL) != DAMA_OUTCOME_NONE)
      break;
    DamaSearchResult result;
    if (level > 0)
      dama_engine_search(engine, &request, NULL, NULL, NULL, &result);
    node = dama_node_play(node, level > 0 ? result.lines[0].moves[0]
                                          : beginner_move(&node->position, random));
  }
  if (g_getenv("PRINT")) {
    g_autofree char *text = dama_pdn_format(record);
    fprintf(stderr, "%s\n", text);
  }
  return record;
}

static DamaRecord *play_middle_game(uint32_t number) {
  const uint32_t stronger = number / 2 % 2;
  return play_game(number, number % 2,
                   (uint32_t[]){LOW_LEVEL + stronger, LOW_LEVEL + 1 - stronger});
}

typedef struct {
  uint32_t plies;
  double seconds;
  double processor_seconds;
  double slowest; /* seconds for 100 plies */
  uint32_t judgements[DAMA_JUDGEMENTS];
  uint32_t kinds[DAMA_MISTAKE_KINDS]; /* of mistakes and blunders */
  uint32_t jumps;                     /* of the graph, on forced moves */
} Totals;

static void add_game(const DamaRecord *record, Totals *totals) {
  const int64_t begun = g_get_monotonic_time();
  const clock_t processor = clock();
  g_autoptr(DamaReview) review = review_of(record);
  const double seconds = (double)(g_get_monotonic_time() - begun) / G_USEC_PER_SEC;
  totals->processor_seconds += (double)(clock() - processor) / CLOCKS_PER_SEC;
  totals->seconds += seconds;
  totals->plies += dama_review_plies(review);
  totals->slowest = MAX(totals->slowest, seconds * 100 / dama_review_plies(review));
  for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++) {
    const DamaVerdict *verdict = dama_review_verdict(review, ply);
    double before = 0;
    double after = 0;
    dama_review_chance(review, ply - 1, &before);
    dama_review_chance(review, ply, &after);
    totals->judgements[verdict->judgement]++;
    totals->kinds[verdict->kind] += verdict->judgement >= DAMA_JUDGEMENT_MISTAKE;
    totals->jumps += verdict->judgement == DAMA_JUDGEMENT_FORCED && before != after;
  }
}

static void measure_games(uint32_t games) {
  Totals totals = {0};
  for (uint32_t number = 0; number < games; number++) {
    g_autoptr(DamaRecord) record = play_middle_game(number);
    add_game(record, &totals);
  }
  printf("%u games, %u plies\n", games, totals.plies);
  printf("100 plies: %.2f s on %d threads (slowest game %.2f s), %.2f processor seconds\n",
         totals.seconds * 100 / totals.plies, THREADS, totals.slowest,
         totals.processor_seconds * 100 / totals.plies);
  for (DamaJudgement judgement = DAMA_JUDGEMENT_FORCED; judgement < DAMA_JUDGEMENTS; judgement++)
    printf("%s: %u\n", dama_judgement_id(judgement), totals.judgements[judgement]);
  printf("forced moves that move the graph: %u\n", totals.jumps);
  const uint32_t mistakes =
      totals.judgements[DAMA_JUDGEMENT_MISTAKE] + totals.judgements[DAMA_JUDGEMENT_BLUNDER];
  for (DamaMistakeKind kind = 0; kind < DAMA_MISTAKE_KINDS; kind++)
    printf("%s: %u of the mistakes and blunders (%.1f%%)\n", dama_mistake_kind_id(kind),
           totals.kinds[kind], percent(totals.kinds[kind], mistakes));
}

/* Each mistake and blunder is judged again on its own, without what the game went on to show. */
static void measure_appeals(uint32_t games, uint32_t effort) {
  g_autoptr(DamaJudge) judge = dama_judge_new(effort);
  uint32_t mistakes = 0;
  uint32_t upheld = 0;
  uint32_t bad = 0;
  for (uint32_t number = 0; number < games; number++) {
    g_autoptr(DamaRecord) record = play_middle_game(number);
    g_autoptr(DamaReview) review = review_of(record);
    const DamaPosition *positions = dama_review_positions(review);
    for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++) {
      const DamaVerdict *verdict = dama_review_verdict(review, ply);
      if (verdict->judgement < DAMA_JUDGEMENT_MISTAKE)
        continue;
      DamaVerdict deep;
      dama_judge_move(judge, positions, ply, dama_review_move(review, ply), NULL, &deep);
      mistakes++;
      upheld += deep.judgement >= DAMA_JUDGEMENT_MISTAKE;
      bad += dama_judgement_is_bad(deep.judgement);
      fprintf(stderr, "game %u, ply %u: a loss of %.1f, and then of %.1f\n", number, ply,
              dama_verdict_loss(verdict, positions->rules),
              dama_verdict_loss(&deep, positions->rules));
    }
  }
  printf("at %u times the search, of %u mistakes and blunders: %u still are (%.1f%%), %u are bad\n",
         effort, mistakes, upheld, percent(upheld, mistakes), bad);
}

/* The pieces that the side to move is ahead by, once all captures that are due have been made. */
static int32_t settled_lead(const DamaPosition *position) {
  DAMA_LEGAL_MOVES(moves, position);
  if (moves.count == 0 || !moves.moves[0].captured)
    return dama_count(position->pieces[position->turn]) -
           dama_count(position->pieces[dama_opponent(position->turn)]);
  int32_t best = INT32_MIN;
  for (size_t i = 0; i < moves.count; i++) {
    const DamaPosition next = dama_play(position, moves.moves[i]);
    const int32_t lead = -settled_lead(&next);
    best = MAX(best, lead);
  }
  return best;
}

/* By the rules alone: whether the move ends two men worse off than another would have. */
static bool is_gift(const DamaPosition *before, const DamaPosition *after) {
  DAMA_LEGAL_MOVES(moves, before);
  for (size_t i = 0; i < moves.count; i++) {
    const DamaPosition other = dama_play(before, moves.moves[i]);
    const DamaSide side = before->turn;
    const int32_t held =
        dama_count(before->pieces[side]) - dama_count(before->pieces[dama_opponent(side)]);
    const int32_t kept = -settled_lead(&other);
    if (MIN(kept, held) + settled_lead(after) >= LEAST_GIFT)
      return true;
  }
  return false;
}

static void measure_beginner(uint32_t games) {
  uint32_t defeats = 0;
  double accuracy = 0;
  uint32_t gifts = 0;
  uint32_t named = 0;
  for (uint32_t number = 0; number < games; number++) {
    const DamaSide side = number % 2;
    uint32_t levels[2] = {0};
    levels[dama_opponent(side)] = 1 + number / 2 % 3;
    g_autoptr(DamaRecord) record = play_game(number, DAMA_RULES_CASUAL, levels);
    DamaSide winner = side;
    dama_outcome(&dama_record_last(record)->position, 1, &winner);
    if (winner == side)
      continue;
    g_autoptr(DamaReview) review = review_of(record);
    const DamaPosition *positions = dama_review_positions(review);
    defeats++;
    accuracy += dama_review_summary(review, side).accuracy;
    for (uint32_t ply = 1 + side; ply <= dama_review_plies(review); ply += 2) {
      if (!is_gift(&positions[ply - 1], &positions[ply]))
        continue;
      const DamaVerdict *verdict = dama_review_verdict(review, ply);
      const bool told = dama_judgement_is_bad(verdict->judgement) &&
                        (verdict->kind == DAMA_MISTAKE_LOSES_MAN ||
                         verdict->kind == DAMA_MISTAKE_ALLOWS_COMBINATION);
      gifts++;
      named += told;
      if (!told)
        fprintf(stderr, "game %u, ply %u: %s, with a score of %d against %d\n", number, ply,
                dama_judgement_id(verdict->judgement), verdict->played.score, verdict->best.score);
    }
  }
  printf("%u defeats by levels 1 to 3: a mean accuracy of %.1f\n", defeats,
         defeats ? accuracy / defeats : 0);
  printf("gifts of two men or more named: %u of %u (%.1f%%)\n", named, gifts,
         percent(named, gifts));
}

int main(int argc, char **argv) {
  const char *part = argc > 1 ? argv[1] : "";
  guint64 games = 30;
  guint64 effort = 20;
  const bool valid =
      (argc <= 2 || g_ascii_string_to_unsigned(argv[2], 10, 1, 10000, &games, NULL)) &&
      (argc <= 3 || g_ascii_string_to_unsigned(argv[3], 10, 1, DAMA_MAX_EFFORT, &effort, NULL));
  if (valid && strcmp(part, "shots") == 0) {
    measure_shots();
  } else if (valid && strcmp(part, "games") == 0) {
    measure_games(games);
  } else if (valid && strcmp(part, "appeal") == 0) {
    measure_appeals(games, effort);
  } else if (valid && strcmp(part, "beginner") == 0) {
    measure_beginner(games);
  } else {
    fputs("Usage: bench-review shots|games|appeal|beginner [GAMES [EFFORT]]\n", stderr);
    return 2;
  }
  return 0;
}
