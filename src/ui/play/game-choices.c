#include "ui/play/game-choices.h"

#include "engine/levels.h"
#include "session/library/questions.h"

static const char *const level_keys[2] = {"game-level", "game-second-level"};
static const char *const name_keys[2] = {"game-white-name", "game-second-name"};

static bool is_set(GSettings *settings, const char *key) {
  g_autoptr(GVariant) value = g_settings_get_user_value(settings, key);
  return value != NULL;
}

static void load_name(DamaTypedName name, GSettings *settings, const char *key) {
  g_autofree char *text = g_settings_get_string(settings, key);
  g_utf8_strncpy(name, text, DAMA_MAX_NAME_LENGTH);
}

DamaGameChoices dama_game_choices_load(GSettings *settings) {
  DamaGameChoices self = {
      .mode = g_settings_get_enum(settings, "game-mode"),
      .side = g_settings_get_enum(settings, "game-side"),
      .opponent = g_settings_get_enum(settings, "game-opponent"),
      .matched_elo = g_settings_get_int(settings, "matched-elo"),
      .practice = g_settings_get_boolean(settings, "game-practice"),
      .federation = g_settings_get_boolean(settings, "game-federation"),
      .handicap = g_settings_get_int(settings, "game-handicap"),
      .rules = g_settings_get_enum(settings, "game-rules"),
      .touch_move = g_settings_get_boolean(settings, "game-touch-move"),
      .clock_seconds = g_settings_get_int(settings, "game-clock-seconds"),
      .increment_seconds = g_settings_get_int(settings, "game-increment-seconds"),
  };
  for (size_t i = 0; i < 2; i++) {
    load_name(self.names[i], settings, name_keys[i]);
    self.levels[i] = (uint32_t)g_settings_get_int(settings, level_keys[i]);
  }
  /* Version 1.0 had neither key. */
  if (!is_set(settings, name_keys[0]))
    load_name(self.names[0], settings, "game-first-name");
  if (!is_set(settings, "game-opponent") && is_set(settings, level_keys[0]))
    self.opponent = DAMA_OPPONENT_LEVEL;
  return self;
}

void dama_game_choices_save(const DamaGameChoices *self, GSettings *settings) {
  /* The mode is that of the game on which Dama opens, and nothing listens unasked. */
  if (self->mode != DAMA_MODE_FRIEND)
    g_settings_set_enum(settings, "game-mode", (int)self->mode);
  g_settings_set_enum(settings, "game-side", (int)self->side);
  g_settings_set_enum(settings, "game-opponent", (int)self->opponent);
  g_settings_set_boolean(settings, "game-practice", self->practice);
  g_settings_set_boolean(settings, "game-federation", self->federation);
  g_settings_set_int(settings, "game-handicap", self->handicap);
  g_settings_set_enum(settings, "game-rules", (int)self->rules);
  g_settings_set_boolean(settings, "game-touch-move", self->touch_move);
  g_settings_set_int(settings, "game-clock-seconds", self->clock_seconds);
  g_settings_set_int(settings, "game-increment-seconds", self->increment_seconds);
  for (size_t i = 0; i < 2; i++) {
    g_settings_set_string(settings, name_keys[i], self->names[i]);
    g_settings_set_int(settings, level_keys[i], (int)self->levels[i]);
  }
}

static void set_elo(DamaSetup *setup, int32_t rating) {
  const DamaSide side = dama_opponent(setup->own_side);
  uint32_t level = 1;
  while (level < DAMA_LEVELS &&
         2 * rating > dama_level_rating(level) + dama_level_rating(level + 1))
    level++;
  setup->levels[side] = level;
  setup->elos[side] = (DamaElo){true, rating};
}

static void apply_federation(DamaSetup *setup) {
  setup->rules = DAMA_RULES_TOURNAMENT;
  setup->touch_move = true;
  setup->base_ms = INT64_C(45) * 60 * 1000;
  setup->increment_ms = 0;
  setup->draw_limit = 2;
  setup->handicap = 0;
}

DamaSetup dama_game_choices_setup(const DamaGameChoices *self) {
  const bool computer = self->mode == DAMA_MODE_COMPUTER;
  const bool black =
      dama_mode_has_own_side(self->mode) &&
      (self->side == DAMA_CHOSEN_BLACK || (self->side == DAMA_CHOSEN_RANDOM && g_random_boolean()));
  DamaSetup setup = {
      .mode = self->mode,
      .own_side = black ? DAMA_BLACK : DAMA_WHITE,
      .levels = {self->levels[0], self->levels[self->mode == DAMA_MODE_WATCH]},
      .names = {self->names[0], self->names[1]},
      .handicap = black ? -self->handicap : self->handicap,
      .practice = self->practice,
      .rules = self->rules,
      .touch_move = self->touch_move,
      .base_ms = self->clock_seconds * INT64_C(1000),
      .increment_ms = self->increment_seconds * INT64_C(1000),
  };
  /* A friend gives their own name, and their page knows no touch-move. */
  if (self->mode == DAMA_MODE_FRIEND)
    return (DamaSetup){.mode = setup.mode,
                       .own_side = setup.own_side,
                       .rules = setup.rules,
                       .base_ms = setup.base_ms,
                       .increment_ms = setup.increment_ms};
  if (self->federation && self->mode != DAMA_MODE_WATCH)
    apply_federation(&setup);
  if (computer && self->opponent == DAMA_OPPONENT_MATCHED)
    set_elo(&setup, self->matched_elo);
  else if (computer && self->opponent != DAMA_OPPONENT_LEVEL)
    set_elo(&setup, dama_beginner_rating(self->opponent - DAMA_OPPONENT_FIRST_STEP));
  return setup;
}

DamaSetup dama_game_choices_seat(const DamaGameChoices *self, const DamaServices *services,
                                 DamaPosition *start) {
  DamaSetup setup = dama_game_choices_setup(self);
  if (start)
    start->rules = setup.rules;
  setup.start = start;
  dama_profiles_seat(services->profiles, &setup);
  return setup;
}

void dama_game_choices_start(const DamaGameChoices *self, const DamaServices *services,
                             DamaPosition *start) {
  const DamaSetup setup = dama_game_choices_seat(self, services, start);
  dama_session_start(services->session, &setup);
}

bool dama_game_choices_step_up(DamaGameChoices *self, const DamaDetails *played) {
  const DamaSide side = dama_opponent(played->own_side);
  const DamaElo elo = played->elos[side];
  if (played->mode != DAMA_MODE_COMPUTER || (elo.given && self->opponent == DAMA_OPPONENT_MATCHED))
    return false;
  const int32_t beaten =
      elo.given ? elo.rating : dama_level_rating(CLAMP(played->levels[side], 1, DAMA_LEVELS));
  self->mode = DAMA_MODE_COMPUTER;
  self->practice = played->help & DAMA_HELP_PRACTICE;
  for (uint32_t step = 0; step < DAMA_BEGINNER_STEPS; step++) {
    self->opponent = DAMA_OPPONENT_FIRST_STEP + step;
    if (dama_beginner_rating(step) > beaten)
      return true;
  }
  self->opponent = DAMA_OPPONENT_LEVEL;
  for (self->levels[0] = 1; self->levels[0] <= DAMA_LEVELS; self->levels[0]++)
    if (dama_level_rating(self->levels[0]) > beaten)
      return true;
  return false;
}

DamaSetup dama_game_choices_rematch(const DamaGameChoices *self, const DamaRecord *record) {
  DamaSetup setup = dama_setup_rematch(record);
  if (self->opponent == DAMA_OPPONENT_MATCHED && setup.mode == DAMA_MODE_COMPUTER &&
      setup.elos[dama_opponent(setup.own_side)].given)
    set_elo(&setup, self->matched_elo);
  return setup;
}

/* If the library cannot be read, the last strength stands. */
static void on_matched(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GSettings) settings = data;
  const int32_t elo = dama_library_matched_strength_finish(DAMA_LIBRARY(library), result, NULL);
  if (elo >= 0 && elo != g_settings_get_int(settings, "matched-elo"))
    g_settings_set_int(settings, "matched-elo", elo);
}

void dama_game_choices_match_strength(const DamaServices *services) {
  dama_library_matched_strength_async(services->library, dama_profiles_get_id(services->profiles),
                                      NULL, on_matched, g_object_ref(services->settings));
}
