#include "record/details.h"
#include "review/review.h"
#include "session/learn/coach.h"
#include "support/scratch.h"

#define HOUR_MS INT64_C(3600000)
#define DAY_MS (24 * HOUR_MS)

typedef struct {
  char *path;
  DamaLibrary *library;
  DamaProgress *progress;
  DamaCoach *coach;
  int64_t pace_ms, calendar_ms;
} Fixture;

static int64_t read_ms(void *ms) {
  return *(int64_t *)ms;
}

static DamaCoachState state(Fixture *f) {
  return dama_coach_get_state(f->coach);
}

static DamaProgress *progress(Fixture *f) {
  return f->progress;
}

static DamaPracticeTotals totals(Fixture *f) {
  return dama_practice_totals(dama_progress_get_practice(progress(f)));
}

static const DamaBoardState *view(Fixture *f) {
  return dama_board_model_get_state(dama_coach_get_board(f->coach));
}

static void start(Fixture *f) {
  f->library = dama_library_new(f->path);
  g_autoptr(DamaEnvironment) environment = dama_environment_new(
      &(DamaSources){{read_ms, &f->pace_ms}, {read_ms, &f->calendar_ms}, .seed = 1});
  g_autoptr(DamaReviewer) judge = dama_reviewer_new(f->library);
  f->progress = dama_progress_new(f->library);
  f->coach = dama_coach_new(environment, judge, f->progress);
  dama_progress_load(progress(f), true);
  do
    dama_library_flush(f->library);
  while (g_main_context_iteration(NULL, FALSE));
  g_assert_true(dama_progress_is_loaded(progress(f)));
}

static void set_up(Fixture *f, gconstpointer unused) {
  f->path = g_strdup(scratch_path("library.db"));
  f->calendar_ms = 20000 * DAY_MS + 12 * HOUR_MS;
  start(f);
}

static void quit(Fixture *f) {
  do
    dama_library_flush(f->library);
  while (g_main_context_iteration(NULL, FALSE));
  g_assert_finalize_object(f->coach);
  g_object_unref(f->progress);
  g_object_unref(f->library);
}

static void tear_down(Fixture *f, gconstpointer unused) {
  quit(f);
  g_free(f->path);
}

static void restart(Fixture *f) {
  quit(f);
  start(f);
}

/* Until the player is to move, or it is over. */
static void settle(Fixture *f) {
  while (!state(f).players_turn && !state(f).over) {
    f->pace_ms += HOUR_MS;
    g_main_context_iteration(NULL, TRUE);
  }
}

static void play(Fixture *f, DamaMove move) {
  const DamaRoute route = dama_route(&view(f)->position, move);
  for (uint8_t legs = 0; legs <= route.length; legs++)
    dama_board_model_pick(dama_coach_get_board(f->coach), dama_route_square(&route, legs));
  settle(f);
}

static void play_line(Fixture *f, DamaRemarkTone tone) {
  const DamaPuzzle puzzle = *state(f).puzzle;
  for (uint32_t ply = 0; ply < puzzle.length; ply += 2) {
    g_assert_true(state(f).players_turn);
    play(f, puzzle.moves[ply]);
  }
  g_assert_true(state(f).over);
  g_assert_cmpint(state(f).tone, ==, tone);
}

static void solve(Fixture *f) {
  play_line(f, DAMA_REMARK_TRIUMPH);
}

/* Returns false if the solution's first move is the only one. */
static bool play_another_move(Fixture *f) {
  DAMA_LEGAL_MOVES(legal, &view(f)->position);
  if (legal.count > 1)
    play(f, legal.moves[dama_move_equal(legal.moves[0], state(f).puzzle->moves[0])]);
  return legal.count > 1;
}

static void assert_corrected(Fixture *f) {
  g_assert_cmpint(state(f).tone, ==, DAMA_REMARK_CORRECTION);
  g_assert_nonnull(state(f).remark);
  g_assert_true(state(f).players_turn);
  g_assert_true(dama_position_equal(&view(f)->position, &state(f).puzzle->position));
}

static void test_every_lesson(Fixture *f, gconstpointer unused) {
  size_t count;
  const DamaLesson *lessons = dama_lessons(&count);
  dama_coach_start_lessons(f->coach, NULL);
  for (size_t i = 0; i < count; i++) {
    for (uint32_t step = 0; step < dama_lesson_step_count(&lessons[i]); step++) {
      g_assert_cmpstr(state(f).caption.title, ==, lessons[i].title);
      g_assert_false(dama_progress_has_finished(progress(f), &lessons[i]));
      dama_coach_go_on(f->coach);
      g_assert_cmpstr(state(f).caption.task, ==, lessons[i].steps[step].task);
      if (lessons[i].steps[step].any_move) {
        g_assert_true(play_another_move(f));
        g_assert_true(state(f).over);
      } else {
        if (play_another_move(f))
          assert_corrected(f);
        const bool last = step + 1 == dama_lesson_step_count(&lessons[i]);
        play_line(f, last ? DAMA_REMARK_TRIUMPH : DAMA_REMARK_PRAISE);
      }
      dama_coach_go_on(f->coach);
    }
  }
  g_assert_cmpuint(state(f).caption.offers, ==, DAMA_COACH_FIRST_GAME);
  restart(f);
  g_assert_cmpuint(dama_progress_count_finished(progress(f)), ==, count);
  g_assert_cmpuint(totals(f).tried, ==, 0);
}

static DamaOutcome outcome_of(const char *id, uint32_t step) {
  const DamaPuzzle puzzle = dama_lesson_step_puzzle(&dama_lesson_find(id)->steps[step]);
  DamaPosition history[DAMA_PUZZLE_MAX_PLIES + 1] = {puzzle.position};
  for (uint32_t ply = 0; ply < puzzle.length; ply++)
    history[ply + 1] = dama_play(&history[ply], puzzle.moves[ply]);
  return dama_outcome(history, puzzle.length + 1, NULL);
}

static void test_lessons_tell_the_truth(void) {
  g_assert_cmpint(outcome_of("winning", 0), ==, DAMA_OUTCOME_NO_PIECES);
  g_assert_cmpint(outcome_of("winning", 1), ==, DAMA_OUTCOME_BLOCKED);
  g_assert_cmpint(outcome_of("draws", 0), ==, DAMA_OUTCOME_ONE_EACH);
  g_assert_cmpint(outcome_of("draws", 1), ==, DAMA_OUTCOME_REPETITION);

  /* A task that asks only for a capture must not leave the player to guess which. */
  size_t count;
  const DamaLesson *lessons = dama_lessons(&count);
  for (size_t i = 0; i < count; i++)
    for (uint32_t n = 0; n < dama_lesson_step_count(&lessons[i]); n++) {
      const DamaLessonStep *step = &lessons[i].steps[n];
      const DamaPuzzle puzzle = dama_lesson_step_puzzle(step);
      char end[DAMA_SQUARE_TEXT_SIZE];
      DAMA_LEGAL_MOVES(legal, &puzzle.position);
      if (legal.count > 1 && !step->any_move && !step->wrong)
        g_assert_nonnull(strstr(step->task, dama_square_format(puzzle.moves[0].to, end)));
    }
}

static void test_refusals_have_lessons(void) {
  for (DamaRefusalKind kind = DAMA_REFUSAL_MUST_CAPTURE; kind <= DAMA_REFUSAL_BLOCKED; kind++)
    g_assert_nonnull(dama_lesson_find(dama_refusal_lesson(kind)));
}

static void test_puzzle_solved(Fixture *f, gconstpointer unused) {
  dama_coach_start_puzzles(f->coach, 0);
  const uint64_t key = state(f).puzzle->key;
  solve(f);
  const int32_t rating = totals(f).rating;
  g_assert_cmpint(rating, >, DAMA_FIRST_PUZZLE_RATING);

  restart(f);
  g_assert_cmpint(totals(f).rating, ==, rating);
  g_assert_cmpuint(totals(f).solved, ==, 1);
  dama_coach_start_puzzles(f->coach, 0);
  g_assert_cmpuint(state(f).puzzle->key, !=, key);
}

static void test_failed_puzzle_returns(Fixture *f, gconstpointer unused) {
  dama_coach_start_puzzles(f->coach, 0);
  const uint64_t key = state(f).puzzle->key;
  g_assert_true(play_another_move(f));
  assert_corrected(f);
  solve(f);
  const int32_t rating = totals(f).rating;
  g_assert_cmpint(rating, <, DAMA_FIRST_PUZZLE_RATING);
  g_assert_cmpuint(totals(f).solved, ==, 0);
  dama_coach_go_on(f->coach);
  g_assert_cmpuint(state(f).puzzle->key, !=, key);

  f->calendar_ms += HOUR_MS;
  restart(f);
  dama_coach_start_puzzles(f->coach, 0);
  g_assert_cmpuint(state(f).puzzle->key, ==, key);
  solve(f);
  g_assert_cmpint(totals(f).rating, ==, rating);
  g_assert_cmpuint(totals(f).solved, ==, 1);
}

static void test_hint_and_solution(Fixture *f, gconstpointer unused) {
  dama_coach_start_puzzles(f->coach, 0);
  const DamaPuzzle puzzle = *state(f).puzzle;
  dama_coach_hint(f->coach);
  g_assert_cmpuint(g_array_index(view(f)->shapes, DamaShape, 0).from, ==, puzzle.moves[0].from);
  g_assert_cmpuint(view(f)->suggestion.length, ==, 0);
  dama_coach_hint(f->coach);
  g_assert_cmpuint(view(f)->suggestion.landings[0], ==, puzzle.moves[0].to);

  dama_coach_reveal(f->coach);
  settle(f);
  DamaPosition end = puzzle.position;
  for (uint32_t ply = 0; ply < puzzle.length; ply++)
    end = dama_play(&end, puzzle.moves[ply]);
  g_assert_true(dama_position_equal(&view(f)->position, &end));
  g_assert_cmpuint(totals(f).tried, ==, 1);
  g_assert_cmpuint(totals(f).solved, ==, 0);
}

static void test_skip_during_reply(Fixture *f, gconstpointer unused) {
  dama_coach_start_puzzles(f->coach, 0);
  dama_coach_reveal(f->coach);
  dama_coach_go_on(f->coach);
  f->pace_ms += HOUR_MS;
  while (g_main_context_iteration(NULL, FALSE))
    ;
  g_assert_true(dama_position_equal(&view(f)->position, &state(f).puzzle->position));
  solve(f);
}

/* A game in which Black, the player, passes up a combination that begins f5-f4. */
static void store_missed_combination(Fixture *f) {
  DamaPosition position;
  g_assert_true(dama_fen_parse("B:Wa2,b2,c2,d2,e2,f2,g2,a3,b3,d3,f3,h3,c4,d4,h5:"
                               "Ba5,b5,e5,f5,g5,b6,d6,a7,b7,c7,d7,e7,f7,g7,h7",
                               DAMA_RULES_TOURNAMENT, &position, NULL));
  g_autoptr(DamaRecord) record = dama_record_new(&position);
  dama_node_play(dama_record_root(record),
                 (DamaMove){.from = dama_square_parse("a7"), .to = dama_square_parse("a6")});
  dama_record_set_details(record, &(DamaDetails){.mode = DAMA_MODE_COMPUTER,
                                                 .own_side = DAMA_BLACK,
                                                 .levels = {3, 0},
                                                 .touched = DAMA_NO_SQUARE});
  g_autoptr(DamaReview) review = dama_review_new(record);
  dama_review_run(review, 1);
  g_autofree char *text = dama_review_serialize(review);
  g_autoptr(DamaGameRef) entry = dama_game_ref_new();
  dama_library_save(f->library, entry, record);
  dama_library_save_review(f->library, entry, record, text, dama_engine_version(),
                           &(DamaStoredReviewStats){0});
}

static uint32_t count_personal(Fixture *f) {
  return dama_progress_count_personal_waiting(f->progress, f->calendar_ms / 1000);
}

static void test_personal(Fixture *f, gconstpointer unused) {
  dama_coach_start_personal(f->coach);
  g_assert_false(state(f).active);

  store_missed_combination(f);
  restart(f);
  g_assert_cmpuint(count_personal(f), ==, 1);
  dama_coach_start_personal(f->coach);
  g_assert_cmpint(state(f).puzzle->position.rules, ==, DAMA_RULES_TOURNAMENT);
  g_assert_cmpuint(state(f).puzzle->moves[0].to, ==, dama_square_parse("f4"));
  g_assert_cmpuint(state(f).puzzle->length, >=, 7);
  dama_board_model_type(dama_coach_get_board(f->coach), "a7-a6");
  settle(f);
  assert_corrected(f);
  solve(f);
  g_assert_cmpint(totals(f).rating, ==, DAMA_FIRST_PUZZLE_RATING);
  g_assert_cmpuint(count_personal(f), ==, 0);
  f->calendar_ms += HOUR_MS;
  g_assert_cmpuint(count_personal(f), ==, 1);
}

static void finish_first_lesson(Fixture *f) {
  play_line(f, DAMA_REMARK_PRAISE);
  dama_coach_go_on(f->coach);
  solve(f);
}

static void test_lessons_resume(Fixture *f, gconstpointer unused) {
  dama_coach_start_lessons(f->coach, NULL);
  finish_first_lesson(f);
  g_assert_cmpuint(state(f).caption.offers, ==, DAMA_COACH_FIRST_GAME | DAMA_COACH_CONTINUE);
  restart(f);
  dama_coach_start_lessons(f->coach, NULL);
  g_assert_cmpstr(state(f).caption.title, ==, "Capturing");
}

static void test_lesson_from_a_game(Fixture *f, gconstpointer unused) {
  dama_coach_explain_rule(f->coach, dama_lesson_find("moving"));
  finish_first_lesson(f);
  dama_coach_go_on(f->coach);
  g_assert_cmpstr(state(f).caption.title, ==, "Moving");
  g_assert_cmpuint(state(f).caption.offers, ==, DAMA_COACH_RETURN);
}

static void note_turn(DamaBoardModel *board, uint32_t *moves_shown) {
  const DamaTravel *travel = &dama_board_model_get_state(board)->travel;
  if (travel->complete && travel->route.length > 0)
    moves_shown[travel->before.turn]++;
}

static void test_wrong_move_is_refuted(Fixture *f, gconstpointer unused) {
  uint32_t moves_shown[2] = {0};
  dama_coach_start_puzzles(f->coach, dama_theme_bit(DAMA_THEME_DEFENCE));
  g_signal_connect(dama_coach_get_board(f->coach), "changed", G_CALLBACK(note_turn), moves_shown);
  g_assert_true(play_another_move(f));
  assert_corrected(f);
  g_assert_cmpuint(moves_shown[dama_opponent(state(f).puzzle->position.turn)], >, 0);
  g_signal_handlers_disconnect_by_data(dama_coach_get_board(f->coach), moves_shown);
}

static void test_themes(Fixture *f, gconstpointer unused) {
  for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++) {
    dama_coach_start_puzzles(f->coach, dama_theme_bit(theme));
    solve(f);
    dama_coach_go_on(f->coach);
    g_assert_true(dama_themes_have(state(f).puzzle->themes, theme));
  }
  dama_coach_start_puzzles(f->coach, dama_theme_bit(DAMA_THEME_DEFENCE));
  for (int i = 0; i < 3; i++) {
    dama_coach_hint(f->coach);
    dama_coach_go_on(f->coach);
  }
  restart(f);
  const DamaThemeScores scores = dama_progress_score_themes(f->progress);
  DamaPuzzleTheme weak[DAMA_MOST_WEAK_THEMES];
  g_assert_cmpuint(dama_weak_themes(&scores, weak), ==, 1);
  g_assert_cmpint(weak[0], ==, DAMA_THEME_DEFENCE);
}

static uint32_t days_running(Fixture *f) {
  return dama_progress_count_days_running(f->progress, dama_local_day(f->calendar_ms / 1000));
}

static void test_daily(Fixture *f, gconstpointer unused) {
  dama_coach_start_daily(f->coach);
  const uint64_t key = state(f).puzzle->key;
  dama_coach_reveal(f->coach);
  settle(f);
  g_assert_cmpuint(days_running(f), ==, 0);
  restart(f);
  dama_coach_start_daily(f->coach);
  dama_coach_go_on(f->coach);
  g_assert_cmpuint(state(f).puzzle->key, ==, key);
  solve(f);
  dama_coach_go_on(f->coach);
  g_assert_false(state(f).active);

  f->calendar_ms += DAY_MS;
  restart(f);
  g_assert_cmpuint(days_running(f), ==, 1);
  dama_coach_start_daily(f->coach);
  g_assert_cmpuint(state(f).puzzle->key, !=, key);
  solve(f);
  g_assert_cmpuint(days_running(f), ==, 2);
  f->calendar_ms += 2 * DAY_MS;
  g_assert_cmpuint(days_running(f), ==, 0);
}

static void test_streak(Fixture *f, gconstpointer unused) {
  dama_coach_start_streak(f->coach);
  for (int i = 0; i < 15; i++) {
    const int32_t rating = state(f).puzzle->rating;
    g_assert_cmpuint(state(f).caption.offers, ==, 0);
    solve(f);
    dama_coach_go_on(f->coach);
    g_assert_cmpint(state(f).puzzle->rating, >, rating);
  }
  g_assert_true(play_another_move(f));
  g_assert_cmpstr(state(f).caption.task, ==, "Your streak ends at 15. That is your best yet!");
  solve(f);
  dama_coach_go_on(f->coach);
  g_assert_cmpint(state(f).puzzle->rating, <, 800);
  solve(f);
  restart(f);
  g_assert_cmpuint(dama_progress_get_best_streak(f->progress), ==, 15);
}

static const DamaPlayout *start_ending(Fixture *f, const char *id) {
  size_t count;
  const DamaPlayout *ending = dama_playouts(&count);
  while (!g_str_equal(ending->id, id))
    ending = dama_playout_after(ending);
  g_autoptr(DamaEndgames) endgames = dama_endgames_new(NULL);
  dama_coach_start_endings(f->coach, ending, endgames);
  return ending;
}

static void type(Fixture *f, const char *move) {
  dama_board_model_type(dama_coach_get_board(f->coach), move);
  settle(f);
}

static void follow_hints(Fixture *f) {
  for (int moves = 0; !state(f).over; moves++) {
    g_assert_cmpint(moves, <, 15);
    dama_coach_hint(f->coach);
    dama_coach_hint(f->coach);
    const DamaRoute route = view(f)->suggestion;
    play(f, (DamaMove){dama_route_taken(&route, route.length), route.from,
                       route.landings[route.length - 1]});
    g_assert_cmpint(state(f).tone, !=, DAMA_REMARK_CORRECTION);
  }
}

static void test_ending_with_slips(Fixture *f, gconstpointer unused) {
  const DamaPlayout *ending = start_ending(f, "two-kings-king");
  type(f, "a6-b6");
  assert_corrected(f);
  follow_hints(f);
  g_assert_cmpint(dama_progress_get_ending(f->progress, ending), ==, DAMA_PLAYOUT_FINISHED);

  start_ending(f, ending->id);
  type(f, "a6-a1");
  g_assert_cmpstr(state(f).caption.subtitle, ==, "You can win in 2 moves");
  type(f, "g8-h8");
  DAMA_LEGAL_MOVES(legal, &view(f)->position);
  play(f, legal.moves[0]);
  restart(f);
  g_assert_cmpint(dama_progress_get_ending(f->progress, ending), ==, DAMA_PLAYOUT_MASTERED);
}

/* Each of these moves keeps the win by the tables, until it lets the defender repeat. */
static void test_repetition_is_no_win(Fixture *f, gconstpointer unused) {
  start_ending(f, "opposition");
  type(f, "b4-a4");
  for (int moves = 0; state(f).tone != DAMA_REMARK_CORRECTION; moves++) {
    g_assert_cmpint(moves, <, 12);
    type(f, moves % 2 ? "d3-e3" : "e3-d3");
  }
  g_assert_cmpstr(state(f).remark, ==,
                  "After this move your opponent holds the draw. Try another.");
  g_assert_true(state(f).players_turn);
}

/* Four pieces with men among them take seconds to solve, and are left to `-m slow`. */
static void test_every_ending(Fixture *f, gconstpointer unused) {
  size_t count;
  const DamaPlayout *endings = dama_playouts(&count);
  for (size_t i = 0; i < count; i++) {
    const DamaPosition start = dama_playout_task(&endings[i]).position;
    if (dama_count(dama_position_occupied(&start)) > 3 &&
        start.kings != dama_position_occupied(&start) && !g_test_slow())
      continue;
    start_ending(f, endings[i].id);
    follow_hints(f);
    g_assert_cmpint(dama_progress_get_ending(f->progress, &endings[i]), ==, DAMA_PLAYOUT_FINISHED);
    if (endings[i].goal == DAMA_PROOF_WIN)
      g_assert_cmpuint(view(f)->position.pieces[DAMA_BLACK], ==, 0);
  }
}

static void test_own_set(Fixture *f, gconstpointer unused) {
  g_autoptr(DamaPuzzleSet) set = dama_puzzle_set_new(1, "Class");
  dama_puzzle_set_append(set,
                         &(DamaKeptPuzzle){1, 1,
                                           (char *)"[FEN \"W:We2,e3,e4:Bd5,f5,e6,g6,a7\"] {Give "
                                                   "one} 1. e4-e5 e6xe4 2. e3xe5xg5xg7 *"});
  dama_puzzle_set_append(set,
                         &(DamaKeptPuzzle){2, 2, (char *)"[FEN \"B:Wa2,b2:Bh7,g7\"] 1... h7-h6 *"});
  dama_coach_start_set(f->coach, set, 0, false);
  g_assert_cmpstr(state(f).caption.task, ==, "Give one");
  solve(f);
  dama_coach_go_on(f->coach);
  dama_coach_hint(f->coach);
  solve(f);
  dama_coach_go_on(f->coach);
  g_assert_false(state(f).active);

  restart(f);
  g_assert_cmpuint(totals(f).tried, ==, 0);
  g_assert_cmpint(totals(f).rating, ==, DAMA_FIRST_PUZZLE_RATING);
  dama_coach_start_set(f->coach, set, 0, false);
  g_assert_cmpstr(state(f).caption.subtitle, ==, "Class · Puzzle 2 of 2");

  dama_progress_set_profile(f->progress, 77);
  while (!dama_progress_is_loaded(f->progress))
    g_main_context_iteration(NULL, TRUE);
  g_assert_false(dama_progress_has_solved_own(f->progress, set, 0));
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer)) {
  g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/lessons/tell-the-truth", test_lessons_tell_the_truth);
  g_test_add_func("/lessons/for-refusals", test_refusals_have_lessons);
  add("/lessons/played-through", test_every_lesson);
  add("/lessons/resume", test_lessons_resume);
  add("/lessons/from-a-game", test_lesson_from_a_game);
  add("/puzzles/refuted", test_wrong_move_is_refuted);
  add("/puzzles/by-theme", test_themes);
  add("/puzzles/daily", test_daily);
  add("/puzzles/streak", test_streak);
  add("/endings/slips", test_ending_with_slips);
  add("/endings/repetition", test_repetition_is_no_win);
  add("/endings/played-through", test_every_ending);
  add("/puzzles/solved", test_puzzle_solved);
  add("/puzzles/failed-returns", test_failed_puzzle_returns);
  add("/puzzles/hint-and-solution", test_hint_and_solution);
  add("/puzzles/skip-during-reply", test_skip_during_reply);
  add("/puzzles/personal", test_personal);
  add("/puzzles/own-set", test_own_set);
  return g_test_run();
}
