#include "base/i18n.h"
#include "base/json.h"
#include "cli/io.h"
#include "engine/engine.h"
#include "review/verdict.h"
#include "store/statistics.h"

#include <math.h>
#include <stdio.h>

G_STATIC_ASSERT((int)DAMA_STORED_LEVELS == (int)DAMA_LEVELS);
G_STATIC_ASSERT((int)DAMA_STORED_MISTAKE_KINDS >= (int)DAMA_MISTAKE_KINDS);

static void json_counts(GString *out, DamaTally tally) {
  dama_json_int(out, "wins", tally.wins);
  dama_json_int(out, "draws", tally.draws);
  dama_json_int(out, "losses", tally.losses);
}

static void json_tally(GString *out, const char *key, DamaTally tally) {
  dama_json_begin_object(out, key);
  json_counts(out, tally);
  dama_json_end_object(out);
}

static void json_int_or_null(GString *out, const char *key, bool known, int64_t value) {
  if (known)
    dama_json_int(out, key, value);
  else
    dama_json_string(out, key, NULL);
}

static void json_people(GString *out, const DamaStatistics *stats, const GArray *profiles) {
  dama_json_begin_array(out, "head_to_head");
  for (uint32_t i = 0; i < stats->rival_count; i++) {
    dama_json_begin_object(out, NULL);
    dama_json_string(out, "name", stats->rivals[i].name);
    json_counts(out, stats->rivals[i].tally);
    dama_json_end_object(out);
  }
  dama_json_end_array(out);
  dama_json_begin_array(out, "profiles");
  for (uint32_t i = 0; i < profiles->len; i++)
    dama_json_string(out, NULL, g_array_index(profiles, DamaProfile, i).name);
  dama_json_end_array(out);
}

static void print_json(const DamaStatistics *stats, const GArray *profiles) {
  static const char *const endings[] = {"unknown",    "no_pieces",   "one_each",  "blocked",
                                        "repetition", "resignation", "agreement", "time"};
  G_STATIC_ASSERT(G_N_ELEMENTS(endings) == G_N_ELEMENTS(stats->by_ending));
  const uint32_t own = dama_tally_games(stats->total);
  g_autoptr(GString) out = g_string_new(NULL);
  dama_json_begin_object(out, NULL);
  dama_json_int(out, "games", stats->stored);
  dama_json_int(out, "own_games", own);
  json_counts(out, stats->total);
  json_tally(out, "unaided", stats->unaided);
  json_tally(out, "helped", stats->helped);
  json_tally(out, "as_white", stats->by_side[DAMA_WHITE]);
  json_tally(out, "as_black", stats->by_side[DAMA_BLACK]);
  dama_json_begin_array(out, "levels");
  for (uint32_t i = 0; i < DAMA_STORED_LEVELS; i++) {
    dama_json_begin_object(out, NULL);
    dama_json_int(out, "level", i + 1);
    json_counts(out, stats->by_level[i]);
    dama_json_end_object(out);
  }
  dama_json_end_array(out);
  json_tally(out, "other_strengths", stats->other_strengths);
  dama_json_begin_object(out, "endings");
  for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
    json_tally(out, endings[i], stats->by_ending[i]);
  dama_json_end_object(out);
  json_int_or_null(out, "rating", stats->next_level, lround(stats->rating));
  json_int_or_null(out, "next_level", stats->next_level, stats->next_level);
  dama_json_bool(out, "provisional", stats->provisional);
  json_people(out, stats, profiles);
  dama_json_int(out, "current_streak", stats->current_streak);
  dama_json_int(out, "longest_streak", stats->longest_streak);
  json_int_or_null(out, "shortest_game", own, stats->shortest_moves);
  json_int_or_null(out, "longest_game", own, stats->longest_moves);
  dama_json_double(out, "mean_game", own ? stats->mean_moves : NAN);
  dama_json_int(out, "longest_capture", stats->longest_capture);
  dama_json_int(out, "reviewed_games", stats->accuracies.games);
  dama_json_double(out, "accuracy", stats->accuracies.games ? stats->mean_accuracy : NAN);
  dama_json_begin_object(out, "mistakes");
  for (DamaMistakeKind kind = 0; kind < DAMA_MISTAKE_KINDS; kind++)
    dama_json_int(out, dama_mistake_kind_id(kind), stats->mistakes[kind]);
  dama_json_end_object(out);
  dama_json_end_object(out);
  puts(out->str);
}

static void print_tally(const char *name, DamaTally tally) {
  if (dama_tally_games(tally) == 0)
    return;
  g_autofree char *text =
      g_strdup_printf(_("%u won, %u drawn, %u lost"), tally.wins, tally.draws, tally.losses);
  printf("%s: %s\n", name, text);
}

static void print_text(const DamaStatistics *stats, const GArray *profiles) {
  printf("%s: %u\n", _("Games"), stats->stored);
  for (uint32_t i = 0; profiles->len > 1 && i < profiles->len; i++)
    printf("%s%s%s%s", i ? "" : _("Profiles"), i ? " · " : ": ",
           g_array_index(profiles, DamaProfile, i).name, i + 1 < profiles->len ? "" : "\n");
  for (uint32_t i = 0; i < stats->rival_count; i++) {
    /* Translators: %s is a person's name. Results follow. */
    g_autofree char *against = g_strdup_printf(_("Against %s"), stats->rivals[i].name);
    print_tally(against, stats->rivals[i].tally);
  }
  if (dama_tally_games(stats->total) == 0)
    return;
  print_tally(_("Without Help"), stats->unaided);
  print_tally(_("With Help"), stats->helped);
  print_tally(_("As White"), stats->by_side[DAMA_WHITE]);
  print_tally(_("As Black"), stats->by_side[DAMA_BLACK]);
  for (uint32_t i = 0; i < DAMA_STORED_LEVELS; i++) {
    g_autofree char *level = g_strdup_printf(_("Level %u"), i + 1);
    print_tally(level, stats->by_level[i]);
  }
  print_tally(_("Other Strengths"), stats->other_strengths);
  if (stats->next_level) {
    printf("%s: %.0f\n", _("Rating"), stats->rating);
    printf("%s: %u\n", _("Level to Try Next"), stats->next_level);
  }
  printf("%s: %u\n", _("Most Wins in a Row"), stats->longest_streak);
  printf("%s: %u\n", _("Longest Capture"), stats->longest_capture);
  if (stats->accuracies.games)
    printf("%s: %.0f\n", _("Accuracy"), stats->mean_accuracy);
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  gboolean json = FALSE;
  g_autofree char *path = NULL;
  g_autofree char *name = NULL;
  const GOptionEntry options[] = {
      DAMA_DATABASE_OPTION(&path),
      DAMA_PROFILE_OPTION(&name, N_("Show this profile’s results, instead of the first one’s")),
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 0, 0, &argc, &argv))
    return DAMA_EXIT_USAGE;
  g_autoptr(DamaStore) store = dama_database_open(self, path, DAMA_STORE_READ);
  const int64_t profile = store ? dama_database_profile(self, store, name) : 0;
  if (!profile)
    return DAMA_EXIT_FAILURE;

  g_autoptr(GError) error = NULL;
  DamaStatistics stats;
  g_autoptr(GArray) profiles = dama_store_profiles(store, &error);
  if (!profiles ||
      !dama_store_statistics(store, profile, DAMA_GAMES_ALL, dama_level_rating, &stats, &error))
    return dama_database_failed(self, dama_store_path(store), error);
  if (json)
    print_json(&stats, profiles);
  else
    print_text(&stats, profiles);
  return DAMA_EXIT_OK;
}

const DamaCommand dama_command_stats = {"stats", "", N_("Show your results against the computer"),
                                        run};
