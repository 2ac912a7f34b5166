#include "ui/play/game-settings.h"

static bool is_chosen(GSettings *settings, const char *key, const char *choice) {
  g_autofree char *value = g_settings_get_string(settings, key);
  return g_str_equal(value, choice);
}

DamaSetup dama_game_settings_read(GSettings *settings, GStrv *names) {
  DamaSetup setup = {
      .mode = is_chosen(settings, "game-mode", "watch")         ? DAMA_MODE_WATCH
              : is_chosen(settings, "game-mode", "two-players") ? DAMA_MODE_TWO_PLAYERS
                                                                : DAMA_MODE_COMPUTER,
      .rules = is_chosen(settings, "game-rules", "tournament") ? DAMA_RULES_TOURNAMENT
                                                               : DAMA_RULES_CASUAL,
      .touch_move = g_settings_get_boolean(settings, "game-touch-move"),
      .base_ms = g_settings_get_int(settings, "game-clock-seconds") * INT64_C(1000),
      .increment_ms = g_settings_get_int(settings, "game-increment-seconds") * INT64_C(1000),
  };
  if (setup.mode == DAMA_MODE_COMPUTER &&
      (is_chosen(settings, "game-side", "black") ||
       (is_chosen(settings, "game-side", "random") && g_random_boolean())))
    setup.own_side = DAMA_BLACK;

  /* The settings speak of a first and a second player: oneself and the computer, or else White and
   * Black. */
  const DamaSide first = setup.own_side;
  *names = g_new0(char *, 3);
  setup.names[first] = (*names)[0] = g_settings_get_string(settings, "game-first-name");
  setup.names[dama_opponent(first)] = (*names)[1] =
      g_settings_get_string(settings, "game-second-name");
  setup.handicap = g_settings_get_int(settings, "game-handicap") * (first == DAMA_WHITE ? 1 : -1);
  setup.levels[DAMA_WHITE] = (uint32_t)g_settings_get_int(settings, "game-level");
  setup.levels[DAMA_BLACK] = (uint32_t)g_settings_get_int(
      settings, setup.mode == DAMA_MODE_WATCH ? "game-second-level" : "game-level");
  return setup;
}

static void apply_options(GSettings *settings, const char *key, DamaSession *session) {
  const DamaSessionOptions options = {
      .auto_capture = g_settings_get_boolean(settings, "auto-capture"),
      .evaluate = g_settings_get_boolean(settings, "show-evaluation"),
      .lines = (uint32_t)g_settings_get_int(settings, "analysis-lines"),
  };
  dama_session_set_options(session, options);
}

void dama_game_settings_bind(GSettings *settings, DamaSession *session) {
  g_signal_connect_object(settings, "changed", G_CALLBACK(apply_options), session, 0);
  apply_options(settings, NULL, session);
}
