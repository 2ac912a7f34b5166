/* A host without a window, for the tests of what talks to one.
 *
 *   scripted-host FOLDER
 *
 * All that it keeps is in FOLDER, so it can be killed and started again. It prints "ready" once a
 * kept table listens. Then each line of input is a command, and is answered by one line once its
 * effects are on the disk: what it asked for, "ok", or "no" if it was not possible.
 *
 *   open SIDE [RULES [BASE_MS INCREMENT_MS [FEN]]]  the host's side; prints the guest's link
 *   name TEXT             the host's, in the games opened from now on
 *   link [watcher]        prints a link, on loopback
 *   renew [watcher]       withdraws it, and prints the new one
 *   close
 *   move TEXT|first|random
 *   auto on|off           moves at random by itself, and accepts all that is offered
 *   offer draw|take-back|rematch
 *   accept, decline, resign, pause, resume
 *   leave, return         puts another game on Play, and brings this one back
 *   pass MS               moves the clocks on; 20000 or more drops the connections as silent
 *   state                 prints the state, as a watcher gets it
 *   sync                  only waits for the disk */
#include "net/host.h"
#include "net/message.h"
#include "net/scene.h"

#include <stdio.h>

typedef struct {
  GMainLoop *loop;
  int64_t ahead_ms;
  DamaEnvironment *environment;
  DamaLibrary *library;
  DamaSession *session;
  DamaHost *host;
  char *name;
  bool automatic;
  guint turn;
} Program;

static int64_t read_time(void *data) {
  return g_get_monotonic_time() / 1000 + ((Program *)data)->ahead_ms;
}

static DamaGame *game_of(Program *self) {
  return dama_desk_get_game(dama_session_get_play(self->session));
}

static DamaReferee *referee_of(Program *self) {
  return dama_session_get_far(self->session)
             ? dama_desk_get_referee(dama_session_get_play(self->session))
             : NULL;
}

static DamaSide side_of(Program *self) {
  return dama_game_get_details(game_of(self))->own_side;
}

static bool move(Program *self, const char *text) {
  const DamaNode *tip = dama_game_get_tip(game_of(self));
  DAMA_LEGAL_MOVES(legal, &tip->position);
  if (!dama_referee_is_live(referee_of(self)) || tip->position.turn != side_of(self))
    return false;
  DamaMove chosen = legal.moves[0];
  if (g_str_equal(text, "random"))
    chosen = legal.moves[g_rand_int(dama_environment_get_random(self->environment)) % legal.count];
  else if (!g_str_equal(text, "first") && dama_move_find(&tip->position, text, &chosen) != 1)
    return false;
  dama_referee_move(referee_of(self), side_of(self), chosen);
  return true;
}

static bool answer(Program *self, bool accepted) {
  DamaSide by;
  if (dama_referee_get_offer(referee_of(self), &by) == DAMA_OFFER_NONE || by == side_of(self))
    return false;
  dama_referee_answer(referee_of(self), side_of(self), accepted);
  return true;
}

static gboolean take_turn(void *data) {
  Program *self = data;
  self->turn = 0;
  if (self->automatic && referee_of(self) && !answer(self, true))
    move(self, "random");
  return G_SOURCE_REMOVE;
}

static void on_settled(Program *self) {
  if (!self->turn)
    self->turn = g_idle_add_full(G_PRIORITY_DEFAULT, take_turn, self, NULL);
}

static bool open_table(Program *self, char **words) {
  const guint count = g_strv_length(words);
  DamaSetup setup = {.mode = DAMA_MODE_FRIEND,
                     .own_side = g_strcmp0(words[1], "black") == 0 ? DAMA_BLACK : DAMA_WHITE,
                     .base_ms = count > 4 ? g_ascii_strtoll(words[3], NULL, 10) : 0,
                     .increment_ms = count > 4 ? g_ascii_strtoll(words[4], NULL, 10) : 0};
  setup.names[setup.own_side] = self->name;
  DamaPosition start;
  setup.start = count > 5 ? &start : NULL;
  return (count <= 2 || dama_rules_parse(words[2], &setup.rules)) &&
         (count <= 5 || dama_fen_parse(words[5], setup.rules, &start, NULL)) &&
         dama_host_open(self->host, &setup, NULL);
}

static bool play(Program *self, const char *command, const char *word) {
  g_autoptr(DamaReferee) referee = g_object_ref(referee_of(self));
  const DamaOffer offer = dama_offer_from_word(word);
  if (g_str_equal(command, "move"))
    return move(self, word);
  if (g_str_equal(command, "accept") || g_str_equal(command, "decline"))
    return answer(self, g_str_equal(command, "accept"));
  if (g_str_equal(command, "offer") && offer &&
      dama_referee_can_offer(referee, side_of(self), offer))
    dama_referee_offer(referee, side_of(self), offer);
  else if (g_str_equal(command, "resign") && dama_referee_can_resign(referee))
    dama_referee_resign(referee, side_of(self));
  else if (g_str_equal(command, "pause") || g_str_equal(command, "resume"))
    dama_referee_set_paused(referee, g_str_equal(command, "pause"));
  else
    return false;
  return true;
}

static bool act(Program *self, const char *command, const char *rest) {
  if (g_str_equal(command, "name")) {
    g_free(self->name);
    self->name = g_strdup(rest);
  } else if (g_str_equal(command, "auto")) {
    self->automatic = g_str_equal(rest, "on");
    on_settled(self);
  } else if (g_str_equal(command, "pass")) {
    self->ahead_ms += g_ascii_strtoll(rest, NULL, 10);
  } else if (g_str_equal(command, "close")) {
    dama_host_close(self->host);
  } else if (g_str_equal(command, "leave")) {
    dama_session_start(self->session, &(DamaSetup){.mode = DAMA_MODE_TWO_PLAYERS});
  } else if (g_str_equal(command, "return") && dama_host_is_resting(self->host)) {
    dama_host_show_game(self->host);
  } else if (!g_str_equal(command, "sync")) {
    return referee_of(self) && play(self, command, rest);
  }
  return true;
}

static char *describe(Program *self) {
  const DamaScene scene = {.game = game_of(self),
                           .referee = referee_of(self),
                           .presence =
                               dama_player_get_presence(dama_session_get_far(self->session)),
                           .watchers = dama_host_count_watchers(self->host)};
  return dama_scene_state(&scene, DAMA_ROLE_WATCHER);
}

static char *obey(Program *self, const char *line) {
  g_auto(GStrv) words = g_strsplit(line, " ", -1);
  const char *command = words[0] ? words[0] : "";
  const char *rest = line + strlen(command) + (words[0] && words[1]);
  const DamaRole role = g_str_equal(rest, "watcher") ? DAMA_ROLE_WATCHER : DAMA_ROLE_GUEST;
  const bool is_open = dama_host_is_open(self->host);
  if ((g_str_equal(command, "open") && open_table(self, words)) ||
      (g_str_equal(command, "link") && is_open) ||
      (g_str_equal(command, "renew") && is_open && dama_host_renew_link(self->host, role, NULL)))
    return dama_host_dup_link(self->host, role, "127.0.0.1");
  if (g_str_equal(command, "state") && referee_of(self))
    return describe(self);
  return g_strdup(act(self, command, rest) ? "ok" : "no");
}

static void say(Program *self, const char *text) {
  dama_library_flush(self->library);
  dama_host_flush(self->host);
  puts(text);
  fflush(stdout);
}

static gboolean on_input(GIOChannel *input, GIOCondition condition, void *data) {
  Program *self = data;
  g_autofree char *line = NULL;
  if (g_io_channel_read_line(input, &line, NULL, NULL, NULL) != G_IO_STATUS_NORMAL) {
    g_main_loop_quit(self->loop);
    return G_SOURCE_REMOVE;
  }
  g_autofree char *reply = obey(self, g_strchomp(line));
  say(self, reply);
  return G_SOURCE_CONTINUE;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    g_printerr("Usage: scripted-host FOLDER\n");
    return 2;
  }
  g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
  g_autofree char *games = g_build_filename(argv[1], "games.db", NULL);
  g_autofree char *table = g_build_filename(argv[1], "table", NULL);
  Program self = {.loop = loop, .library = dama_library_new(games)};
  self.environment = dama_environment_new(&(DamaSources){.time = {read_time, &self}, .seed = 1});
  DamaReviewer *reviewer = dama_reviewer_new(self.library);
  self.session = dama_session_new(self.environment, self.library, reviewer,
                                  &(DamaSetup){.mode = DAMA_MODE_TWO_PLAYERS});
  self.host = dama_host_new(self.environment, self.library, self.session, table);
  DamaDesk *play_desk = dama_session_get_play(self.session);
  g_signal_connect_swapped(play_desk, "settled", G_CALLBACK(on_settled), &self);

  const gulong laid =
      g_signal_connect_swapped(self.session, "laid", G_CALLBACK(g_main_loop_quit), loop);
  g_main_loop_run(loop);
  g_signal_handler_disconnect(self.session, laid);
  say(&self, "ready");
  g_autoptr(GIOChannel) input = g_io_channel_unix_new(STDIN_FILENO);
  g_io_add_watch(input, G_IO_IN | G_IO_HUP, on_input, &self);
  g_main_loop_run(loop);

  g_signal_handlers_disconnect_by_data(play_desk, &self);
  g_clear_handle_id(&self.turn, g_source_remove);
  g_object_unref(self.host);
  dama_session_close(self.session);
  g_object_unref(self.session);
  g_object_unref(reviewer);
  dama_library_close(self.library);
  g_object_unref(self.library);
  g_object_unref(self.environment);
  g_free(self.name);
  return 0;
}
