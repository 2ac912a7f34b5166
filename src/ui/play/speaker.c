#include "ui/play/speaker.h"

#include "base/i18n.h"
#include "ui/compat/compat.h"

enum { LONGEST_NAME = 18 };

static const char *const side_ids[2] = {"white", "black"};

typedef struct {
  DamaDesk *desk;
  DamaGame *game;
  DamaDeskCommand command;
} Question;

static void question_free(void *data) {
  Question *question = data;
  g_object_unref(question->desk);
  g_object_unref(question->game);
  g_free(question);
}

static void on_answer(GtkWidget *parent, const char *response, void *data) {
  const Question *question = data;
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    if (g_str_equal(response, side_ids[side]) &&
        dama_desk_get_game(question->desk) == question->game)
      dama_desk_say(question->desk, side, question->command);
}

/* Short enough for a button, in which an underscore would mark a mnemonic. */
static char *label_for(const DamaRecord *record, DamaSide side) {
  g_autofree char *name = dama_record_player_name(record, side);
  g_autofree char *other = dama_record_player_name(record, dama_opponent(side));
  GString *label = g_string_new(name);
  if (g_str_equal(name, other))
    g_string_assign(label, side == DAMA_WHITE ? _("White") : _("Black"));
  if (g_utf8_strlen(label->str, -1) > LONGEST_NAME) {
    g_string_truncate(label, g_utf8_offset_to_pointer(label->str, LONGEST_NAME - 1) - label->str);
    g_string_append(label, "…");
  }
  g_string_replace(label, "_", "__", 0);
  return g_string_free(label, FALSE);
}

static char *limit_text(const DamaDetails *details, const char *white, const char *black) {
  const uint32_t limit = details->draw_limit;
  /* Translators: each player's name, and how many more draws they may offer */
  return g_strdup_printf(_("Offers left: %s %u, %s %u"), white,
                         limit - MIN(details->draws_offered[DAMA_WHITE], limit), black,
                         limit - MIN(details->draws_offered[DAMA_BLACK], limit));
}

static void ask(GtkWidget *parent, const DamaAlert *alert, DamaDesk *desk,
                DamaDeskCommand command) {
  const Question question = {g_object_ref(desk), g_object_ref(dama_desk_get_game(desk)), command};
  dama_alert_present(parent, alert, on_answer, g_memdup2(&question, sizeof question),
                     question_free);
}

static void confirm_resignation(GtkWidget *parent, DamaDesk *desk) {
  const DamaSide side = dama_game_get_details(dama_desk_get_game(desk))->own_side;
  const DamaAlert alert = {_("Resign This Game?"),
                           _("Your friend wins, and that cannot be undone."),
                           .responses = {{"cancel", _("_Cancel")},
                                         {side_ids[side], _("Resign"), ADW_RESPONSE_DESTRUCTIVE}}};
  ask(parent, &alert, desk, DAMA_COMMAND_RESIGN);
}

void dama_ask_speaker(GtkWidget *parent, DamaDesk *desk, DamaDeskCommand command) {
  if (dama_desk_get_far(desk) && command == DAMA_COMMAND_RESIGN) {
    confirm_resignation(parent, desk);
    return;
  }
  if (!dama_desk_is_seated(desk, DAMA_WHITE) || !dama_desk_is_seated(desk, DAMA_BLACK)) {
    dama_desk_do(desk, command);
    return;
  }
  DamaGame *game = dama_desk_get_game(desk);
  const DamaRecord *record = dama_game_get_record(game);
  const DamaDetails *details = dama_game_get_details(game);
  const bool resigning = command == DAMA_COMMAND_RESIGN;
  g_autofree char *white = dama_record_player_name(record, DAMA_WHITE);
  g_autofree char *black = dama_record_player_name(record, DAMA_BLACK);
  g_autofree char *body =
      !resigning && details->draw_limit > 0 ? limit_text(details, white, black) : NULL;
  DamaAlert alert = {resigning ? _("Who Resigns?") : _("Who Offers a Draw?"), body,
                     .responses = {{"cancel", _("_Cancel")}}};
  g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    if (!dama_desk_can_say(desk, side, command))
      continue;
    char *label = label_for(record, side);
    g_ptr_array_add(labels, label);
    alert.responses[labels->len] = (DamaResponse){side_ids[side], label};
  }
  ask(parent, &alert, desk, command);
}
