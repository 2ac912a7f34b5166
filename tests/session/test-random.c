/* Random commands to both desks, while replies, saves and time arrive in any order. What must
 * always hold is checked after each. */
#include "fixture.h"

#include "record/pdn.h"

enum { COMMANDS = 100000, REVIEWS = 12, REVIEWED_PLIES = 8, REMEMBERED_GAMES = 16, LONGEST = 60 };

/* A desk between two commands. */
typedef struct {
  DamaGame *game;
  char *pdn;
  char *main_line;
  bool finished;
  bool running; /* its clocks */
  DamaSide turn;
  uint32_t plies;
  int64_t clocks_ms[2];
} Sight;

typedef struct {
  Fixture *f;
  GRand *random;
  Sight sights[2];
  int64_t seen_ms;
  bool undid;
  uint32_t reviews;
  uint32_t comparing;      /* loads on their way */
  GHashTable *final_lines; /* by id tag */
  DamaGameRef *known[REMEMBERED_GAMES];
  uint32_t done[DAMA_COMMANDS];
} Run;

typedef struct {
  Run *run;
  char *pdn;
} Expectation;

static uint32_t below(Run *run, uint32_t count) {
  return (uint32_t)g_rand_int_range(run->random, 0, (gint32)count);
}

static char *main_line_of(DamaGame *game) {
  GString *text = g_string_new(dama_result_text(dama_record_result(dama_game_get_record(game))));
  for (const DamaNode *node = dama_game_get_root(game)->next; node; node = node->next) {
    const uint64_t hash = dama_position_hash(&node->position);
    g_string_append_c(text, (char)('A' + hash % 26));
    g_string_append_c(text, (char)('A' + hash / 26 % 26));
  }
  return g_string_free(text, FALSE);
}

static Sight look_at(DamaDesk *desk) {
  if (!desk)
    return (Sight){0};
  DamaGame *game = dama_desk_get_game(desk);
  DamaReferee *referee = dama_desk_get_referee(desk);
  const DamaStage stage = dama_desk_get_stage(desk);
  const DamaNode *tip = dama_game_get_tip(game);
  Sight sight = {g_object_ref(game),
                 dama_pdn_format(dama_game_get_record(game)),
                 main_line_of(game),
                 stage == DAMA_STAGE_FINISHED,
                 dama_desk_is_live(desk) && !dama_referee_is_paused(referee) && tip->parent,
                 tip->position.turn,
                 tip->ply};
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    sight.clocks_ms[side] = referee ? dama_referee_get_clock(referee, side)
                                    : dama_game_get_details(game)->clocks_ms[side];
  return sight;
}

static void forget(Sight *sight) {
  g_clear_object(&sight->game);
  g_free(sight->pdn);
  g_free(sight->main_line);
}

static void compare_stored(GObject *library, GAsyncResult *result, void *data) {
  g_autofree Expectation *expected = data;
  g_autofree char *in_memory = expected->pdn;
  g_autoptr(DamaRecord) record =
      dama_library_load_finish(DAMA_LIBRARY(library), result, NULL, NULL);
  g_autofree char *stored = record ? dama_pdn_format(record) : NULL;
  g_assert_cmpstr(stored, ==, in_memory);
  expected->run->comparing--;
}

/* A load sees the saves that were asked for before it, however late it arrives. */
static void check_stored(Run *run, const Sight *was, const Sight *now) {
  if ((was->game == now->game && g_str_equal(was->pdn, now->pdn)) || dama_game_is_blank(now->game))
    return;
  const Expectation expected = {run, g_strdup(now->pdn)};
  run->comparing++;
  dama_library_load_async(run->f->library, dama_game_get_ref(now->game), NULL, compare_stored,
                          g_memdup2(&expected, sizeof expected));
  g_set_object(&run->known[below(run, REMEMBERED_GAMES)], dama_game_get_ref(now->game));
}

static void check_clocks(const Run *run, const Sight *was, const Sight *now) {
  const int64_t passed_ms = run->f->script.now_ms - run->seen_ms;
  const uint32_t moves = now->plies - was->plies;
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const uint32_t own_moves = (moves + (side == was->turn)) / 2;
    const int64_t earned_ms = own_moves * dama_game_get_details(now->game)->increment_ms;
    const int64_t spent_ms = was->clocks_ms[side] + earned_ms - now->clocks_ms[side];
    g_assert_cmpint(spent_ms, >=, 0);
    g_assert_cmpint(spent_ms, <=, was->running && side == was->turn ? passed_ms : 0);
  }
}

static void check_end(Run *run, DamaDesk *desk, const Sight *now) {
  const DamaRecord *record = dama_game_get_record(now->game);
  const DamaNode *tip = dama_game_get_tip(now->game);
  if (tip->parent)
    g_assert_cmpint(dama_node_ending(tip->parent, NULL), ==, DAMA_ENDING_NONE);
  const char *id = dama_record_tag(record, DAMA_TAG_ID);
  const char *final_line = g_hash_table_lookup(run->final_lines, id);
  if (final_line)
    g_assert_cmpstr(now->main_line, ==, final_line);
  else if (now->finished && (desk != fixture_desk(run->f) || !dama_desk_get_referee(desk)))
    g_hash_table_insert(run->final_lines, g_strdup(id), g_strdup(now->main_line));
}

static void check(Run *run) {
  DamaDesk *const desks[] = {dama_session_get_play(run->f->session),
                             dama_session_get_side(run->f->session)};
  for (size_t i = 0; i < G_N_ELEMENTS(desks); i++) {
    Sight *was = &run->sights[i];
    const Sight now = look_at(desks[i]);
    if (now.game) {
      check_stored(run, was, &now);
      check_end(run, desks[i], &now);
    }
    if (now.game && now.game == was->game && !run->undid) {
      if (was->finished)
        g_assert_cmpstr(now.main_line, ==, was->main_line);
      if (dama_game_get_details(now.game)->base_ms > 0)
        check_clocks(run, was, &now);
    }
    forget(was);
    *was = now;
  }
  run->seen_ms = run->f->script.now_ms;
  run->undid = false;
}

/* The commands */

static void move(Run *run) {
  DAMA_LEGAL_MOVES(legal, &fixture_view(run->f)->position);
  if (legal.count == 0)
    return;
  const DamaRoute route =
      dama_route(&fixture_view(run->f)->position, legal.moves[below(run, legal.count)]);
  DamaBoardModel *board = g_object_ref(fixture_board(run->f));
  for (uint8_t legs = 0; legs <= route.length; legs++)
    dama_board_model_pick(board, dama_route_square(&route, legs));
  dama_board_model_cancel(board);
  g_object_unref(board);
}

static void command(Run *run) {
  const DamaDeskCommand chosen = below(run, DAMA_COMMANDS);
  /* Reviews take real time, and games should get somewhere. */
  if (!fixture_can(run->f, chosen) || chosen == DAMA_COMMAND_REVIEW ||
      chosen == DAMA_COMMAND_REVIEW_DEEPER || (chosen == DAMA_COMMAND_RESIGN && below(run, 3)))
    return;
  fixture_do(run->f, chosen);
  run->done[chosen]++;
  run->undid = chosen == DAMA_COMMAND_UNDO || chosen == DAMA_COMMAND_REDO;
}

static void review(Run *run) {
  if (run->reviews == REVIEWS || fixture_plies(run->f) > REVIEWED_PLIES ||
      fixture_plies(run->f) < REVIEWED_PLIES / 2 || dama_desk_is_live(fixture_desk(run->f)) ||
      !fixture_can(run->f, DAMA_COMMAND_REVIEW))
    return;
  run->reviews++;
  run->f->script.held = false;
  fixture_do(run->f, DAMA_COMMAND_REVIEW);
  SCRIPT_AWAIT(!dama_guide_is_running(dama_desk_get_guide(fixture_desk(run->f))));
  for (uint32_t i = 0; i < 40; i++) {
    const DamaDeskCommand chosen =
        DAMA_COMMAND_PREVIOUS_MOMENT + below(run, DAMA_COMMANDS - DAMA_COMMAND_PREVIOUS_MOMENT);
    run->done[chosen] += fixture_can(run->f, chosen);
    dama_desk_do(fixture_desk(run->f), chosen);
  }
}

/* Without the tags that tell of the take-back itself and of the time at the last save. */
static char *substance(DamaGame *game) {
  g_autoptr(DamaRecord) copy = dama_record_copy(dama_game_get_record(game));
  dama_record_set_tag(copy, "DamaHelp", NULL);
  dama_record_set_tag(copy, "DamaClocks", NULL);
  return dama_pdn_format(copy);
}

static void undo_and_redo(Run *run) {
  Fixture *f = run->f;
  const int64_t clocks_ms[2] = {fixture_clock(f, DAMA_WHITE), fixture_clock(f, DAMA_BLACK)};
  /* At a fallen flag, the command ends the game instead. */
  if (!fixture_can(f, DAMA_COMMAND_UNDO) || clocks_ms[0] == 0 || clocks_ms[1] == 0)
    return;
  g_autofree char *before = substance(fixture_game(f));
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_do(f, DAMA_COMMAND_REDO);
  g_autofree char *after = substance(fixture_game(f));
  g_assert_cmpstr(after, ==, before);
}

static void annotate(Run *run) {
  static const char *const comments[] = {"", "x", "Işık }", "a [%clk 0:00:01] b"};
  const uint32_t kind = below(run, 3);
  if (kind == 0)
    dama_desk_set_comment(fixture_desk(run->f), comments[below(run, G_N_ELEMENTS(comments))]);
  else if (kind == 1)
    dama_desk_set_mark(fixture_desk(run->f), below(run, DAMA_MARK_DUBIOUS + 1));
  else
    dama_board_model_draw(fixture_board(run->f), (DamaShape){0, below(run, 2), below(run, 2)});
}

static void show_line(Run *run) {
  DamaPosition position = fixture_shown(run->f)->position;
  DamaMove moves[3];
  size_t count = 0;
  for (; count < G_N_ELEMENTS(moves) && dama_outcome(&position, 1, NULL) == DAMA_OUTCOME_NONE;
       count++) {
    DAMA_LEGAL_MOVES(legal, &position);
    moves[count] = legal.moves[below(run, legal.count)];
    position = dama_play(&position, moves[count]);
  }
  if (dama_node_ending(fixture_shown(run->f), NULL) == DAMA_ENDING_NONE)
    dama_desk_play_line(fixture_desk(run->f), moves, count);
}

static void start(Run *run) {
  static const char *const starts[] = {NULL, "W:Wa2,b2,c2,d4:Bd6,f7,g7,h7", "W:WKa1,Kb1:BKg8,Kh8",
                                       "B:Wd4,e4,Kh1:Bd6,e6,a7"};
  const DamaSetup setup = {.mode = DAMA_MODE_COMPUTER + below(run, 5) / 2,
                           .own_side = below(run, 2),
                           .levels = {1, 4},
                           .rules = below(run, DAMA_RULE_SETS),
                           .touch_move = below(run, 6) == 0,
                           .base_ms = INT64_C(20000) * below(run, 3),
                           .increment_ms = INT64_C(700) * below(run, 2)};
  g_object_set(run->f->environment, "auto-capture", below(run, 2), NULL);
  fixture_start(run->f, setup, starts[below(run, G_N_ELEMENTS(starts))]);
}

static void change_desks(Run *run) {
  DamaSession *session = run->f->session;
  DamaDesk *side = dama_session_get_side(session);
  DamaGameRef *ref = run->known[below(run, REMEMBERED_GAMES)];
  const uint32_t kind = below(run, 12);
  if (kind == 0 && ref)
    dama_session_open(session, ref);
  else if (kind == 1 &&
           dama_outcome(&fixture_shown(run->f)->position, 1, NULL) == DAMA_OUTCOME_NONE)
    dama_session_open_position(session, &fixture_shown(run->f)->position);
  else if (kind == 2 && side && dama_desk_get_stage(side) == DAMA_STAGE_UNFINISHED)
    dama_session_continue(session);
  else if (kind == 3)
    dama_session_close_side(session);
  else if (kind == 4)
    dama_session_set_view(session, side);
  else
    dama_session_set_view(session, dama_session_get_play(session));
}

/* Time can pass before the main loop hears of it. */
static void pass_time(Run *run) {
  run->f->script.now_ms += below(run, below(run, 20) ? 1500 : 30000);
}

static void deliver(Run *run) {
  Script *script = &run->f->script;
  const uint32_t kind = below(run, 8);
  if (kind == 0) {
    script->held = true;
  } else if (kind == 1) {
    dama_library_flush(run->f->library);
  } else if (kind < 5) {
    script->choice = g_rand_int(run->random);
    script->score = 100 * (int32_t)below(run, 5) - 200;
    script->held = false;
    fixture_await_opponent(run->f);
  }
  fixture_pass(run->f, 0);
}

static void act(Run *run) {
  static const struct {
    uint32_t weight;
    void (*act)(Run *run);
  } acts[] = {{140, move},    {330, command}, {170, pass_time},   {230, deliver},
              {20, annotate}, {8, show_line}, {50, change_desks}, {20, undo_and_redo},
              {2, review},    {8, start}};
  uint32_t total = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(acts); i++)
    total += acts[i].weight;
  size_t i = 0;
  for (uint32_t drawn = below(run, total); drawn >= acts[i].weight; i++)
    drawn -= acts[i].weight;
  (fixture_plies(run->f) > LONGEST ? start : acts[i].act)(run);
}

static void save_without_last_move(Run *run) {
  g_autoptr(DamaRecord) stale = dama_record_copy(dama_game_get_record(fixture_game(run->f)));
  if (!dama_record_root(stale)->next)
    return;
  dama_node_delete(dama_record_last(stale));
  dama_library_save(run->f->library, dama_game_get_ref(fixture_game(run->f)), stale);
}

static void rewind_time(Run *run) {
  run->f->script.now_ms -= 5;
  run->seen_ms -= 5;
}

/* `fault` may be NULL, and else follows every command. */
static void run_commands(Fixture *f, void (*fault)(Run *run)) {
  const char *seed = g_getenv("DAMA_RANDOM_SEED");
  Run run = {.f = f,
             .random = g_rand_new_with_seed(seed ? (guint32)g_ascii_strtoull(seed, NULL, 10) : 1),
             .final_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  for (uint32_t i = 0; i < COMMANDS; i++) {
    act(&run);
    if (fault)
      fault(&run);
    check(&run);
  }
  f->script.held = false;
  SCRIPT_AWAIT(run.comparing == 0);

  g_assert_cmpuint(g_hash_table_size(run.final_lines), >, 50);
  for (DamaDeskCommand i = 0; i < DAMA_COMMAND_REVIEW; i++)
    /* The coach, who takes real time, and a friend have tests of their own. */
    if (i != DAMA_COMMAND_PLAY_ON && i != DAMA_COMMAND_OFFER_REMATCH)
      g_assert_cmpuint(run.done[i], >, 0);
  g_assert_cmpuint(run.reviews, ==, REVIEWS);
  forget(&run.sights[0]);
  forget(&run.sights[1]);
  for (size_t i = 0; i < REMEMBERED_GAMES; i++)
    g_clear_object(&run.known[i]);
  g_hash_table_unref(run.final_lines);
  g_rand_free(run.random);
}

static void test_commands(Fixture *f, const void *unused) {
  run_commands(f, NULL);
}

static void assert_caught(Fixture *f, void (*fault)(Run *run), const char *message) {
  if (g_test_subprocess()) {
    run_commands(f, fault);
    return;
  }
  g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_failed();
  g_test_trap_assert_stderr(message);
}

static void test_a_lost_save_is_caught(Fixture *f, const void *unused) {
  assert_caught(f, save_without_last_move, "*stored == in_memory*");
}

static void test_a_gaining_clock_is_caught(Fixture *f, const void *unused) {
  assert_caught(f, rewind_time, "*spent_ms >= 0*");
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/random/commands", test_commands);
  fixture_add("/random/a-lost-save-is-caught", test_a_lost_save_is_caught);
  fixture_add("/random/a-gaining-clock-is-caught", test_a_gaining_clock_is_caught);
  return g_test_run();
}
