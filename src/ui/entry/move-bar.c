/* What is not legal stays in the field, and all that is typed after it waits behind it. So a typist
 * who looks only at the sheet loses nothing, and skips nothing. */
#include "ui/entry/move-bar.h"

#include "base/i18n.h"
#include "record/pdn.h"
#include "session/board/commands.h"
#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

/* A longer paste in the middle of a game is another game. */
enum { MAX_CORRECTION_BYTES = 40 };

#define DAMA_TYPE_MOVE_BAR (dama_move_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaMoveBar, dama_move_bar, DAMA, MOVE_BAR, DamaDeskBox)

struct _DamaMoveBar {
  DamaDeskBox parent_instance;
  bool setting;
  bool taking; /* the scribe is playing the field's text */
  bool aimed;
  char *held; /* what the field had when a correction took it over, or NULL */

  GtkWidget *line, *field, *done;
  GtkLabel *number, *problem;
};

G_DEFINE_FINAL_TYPE(DamaMoveBar, dama_move_bar, DAMA_TYPE_DESK_BOX)

static DamaScribe *scribe_of(DamaMoveBar *self) {
  return dama_desk_get_scribe(dama_desk_of(self));
}

static const char *text_of(DamaMoveBar *self) {
  return gtk_editable_get_text(GTK_EDITABLE(self->field));
}

static void show_problem(DamaMoveBar *self, const char *text) {
  if (text && !g_str_equal(text, gtk_label_get_text(self->problem))) {
    gtk_widget_error_bell(self->field);
    dama_announce(self->field, text);
  }
  dama_label_set_sentence(self->problem, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(self->problem), text != NULL);
  dama_set_css_class(self->field, "error", text != NULL);
}

static void set_text(DamaMoveBar *self, const char *text) {
  self->setting = true;
  gtk_editable_set_text(GTK_EDITABLE(self->field), text);
  gtk_editable_set_position(GTK_EDITABLE(self->field), -1);
  self->setting = false;
}

/* A space may also stand within a move, a comment or a variation. */
static bool is_unfinished(const char *text) {
  return g_regex_match_simple("^[\\d.\\s]*([{(]|[a-h][1-8]\\s*[-x:]?\\s*$)", text, G_REGEX_CASELESS,
                              0);
}

/* A move that was refused because of an earlier one is there again when that is corrected. */
static void give_back(DamaMoveBar *self) {
  if (self->aimed || !self->held || *text_of(self))
    return;
  g_autofree char *held = g_steal_pointer(&self->held);
  set_text(self, held);
}

static void keep_left_over(DamaMoveBar *self, const char *left, bool entered) {
  self->taking = false;
  set_text(self, left);
  give_back(self);
  if (!*left || (!entered && is_unfinished(left))) {
    show_problem(self, NULL);
    return;
  }
  g_auto(DamaObstacle) obstacle = dama_obstacle_find(dama_desk_get_shown(dama_desk_of(self)), left);
  show_problem(self, obstacle.cause ? obstacle.cause : _("Type a move such as e3-e4 or c4xc6xc8"));
}

static void play_text(DamaMoveBar *self, const char *text, bool entered) {
  self->taking = true;
  keep_left_over(self, dama_scribe_type(scribe_of(self), text), entered);
}

static void on_activate(DamaMoveBar *self) {
  g_autofree char *text = g_strdup(text_of(self));
  play_text(self, text, true);
}

static void on_changed(DamaMoveBar *self) {
  if (!*text_of(self))
    show_problem(self, NULL);
}

static void take_paste(DamaMoveBar *self, const char *pasted, const char *text) {
  const bool adding = dama_scribe_get_pen(scribe_of(self)) == DAMA_PEN_ADD;
  if (*pasted == '[' || (!adding && strlen(pasted) > MAX_CORRECTION_BYTES)) {
    gtk_widget_activate_action(self->field, "win.paste", NULL);
  } else if (strlen(text) > DAMA_PDN_MAX_REST_BYTES) {
    g_autofree char *message =
        g_strdup_printf(_("The game is too long: the limit is %d bytes"), DAMA_PDN_MAX_REST_BYTES);
    show_problem(self, message);
  } else {
    self->taking = true;
    keep_left_over(self, dama_scribe_paste(scribe_of(self), text), true);
  }
}

/* A space comes this way from any keyboard, also from one on the screen. */
static void on_insert(GtkEditable *editable, const char *text, int length, int *position,
                      DamaMoveBar *self) {
  g_autofree char *added = length < 0 ? g_strdup(text) : g_strndup(text, length);
  const char *old = text_of(self);
  if (self->setting || !strpbrk(added, " \t\n") || *g_utf8_offset_to_pointer(old, *position))
    return;
  g_signal_stop_emission_by_name(editable, "insert-text");
  g_autofree char *all = g_strconcat(old, added, NULL);
  if (strpbrk(g_strstrip(added), " \t\n"))
    take_paste(self, added, all);
  else
    play_text(self, all, false);
  *position = (int)g_utf8_strlen(text_of(self), -1);
}

static void on_done(DamaMoveBar *self) {
  DamaDesk *desk = dama_desk_of(self);
  const bool entering = dama_scribe_get_task(scribe_of(self)) == DAMA_SCRIBE_ENTERING;
  g_autofree char *text = g_strdup(text_of(self));
  if (dama_scribe_get_pen(scribe_of(self)) == DAMA_PEN_ADD)
    dama_scribe_paste(scribe_of(self), text);
  dama_desk_do(desk, DAMA_COMMAND_STOP_WRITING);
  if (entering)
    gtk_widget_activate_action(
        GTK_WIDGET(self),
        dama_game_is_blank(dama_desk_get_game(desk)) ? "win.back" : "win.edit-details", NULL);
}

static void escape(DamaMoveBar *self) {
  DamaBoardModel *board = dama_desk_get_board(dama_desk_of(self));
  if (*text_of(self))
    set_text(self, "");
  else if (dama_board_model_get_state(board)->held != DAMA_NO_SQUARE)
    dama_board_model_cancel(board);
  else if (!dama_scribe_cancel(scribe_of(self)))
    gtk_widget_activate_action(self->field, "win.leave-focus-mode", NULL);
}

/* An empty field has no use for these, so they are the game's. */
static const struct {
  guint key;
  GdkModifierType modifiers;
  const char *action;
} game_keys[] = {
    {GDK_KEY_BackSpace, 0, "win.undo"},
    {GDK_KEY_z, GDK_CONTROL_MASK, "win.undo"},
    {GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "win.redo"},
    {GDK_KEY_y, GDK_CONTROL_MASK, "win.redo"},
    {GDK_KEY_c, GDK_CONTROL_MASK, "win.copy-game"},
    {GDK_KEY_Left, 0, "win.previous"},
    {GDK_KEY_Right, 0, "win.next"},
    {GDK_KEY_Home, 0, "win.first"},
    {GDK_KEY_End, 0, "win.last"},
    {GDK_KEY_Insert, 0, "win.insert-move"},
    {GDK_KEY_Delete, GDK_SHIFT_MASK, "win.remove-move"},
};

static gboolean on_key(DamaMoveBar *self, guint key, guint code, GdkModifierType state) {
  const GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask();
  if (key == GDK_KEY_Escape) {
    escape(self);
    return TRUE;
  }
  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && modifiers == GDK_CONTROL_MASK) {
    on_done(self);
    return TRUE;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(game_keys) && !*text_of(self); i++)
    if (game_keys[i].key == gdk_keyval_to_lower(key) && game_keys[i].modifiers == modifiers) {
      gtk_widget_activate_action(self->field, game_keys[i].action, NULL);
      return TRUE;
    }
  return FALSE;
}

void dama_move_bar_focus(GtkWidget *bar) {
  gtk_entry_grab_focus_without_selecting(GTK_ENTRY(DAMA_MOVE_BAR(bar)->field));
}

/* Not after a touch, which would bring a keyboard over the board. */
static gboolean on_board_event(DamaMoveBar *self, GdkEvent *event) {
  if (gdk_event_get_event_type(event) == GDK_BUTTON_RELEASE && scribe_of(self))
    dama_move_bar_focus(GTK_WIDGET(self));
  return FALSE;
}

static void clear(DamaMoveBar *self) {
  g_clear_pointer(&self->held, g_free);
  set_text(self, "");
}

/* The cause was one of another position. */
static void on_moved(DamaMoveBar *self) {
  if (!self->taking)
    show_problem(self, NULL);
}

static void update(DamaMoveBar *self) {
  DamaDesk *desk = dama_desk_of(self);
  const bool was_aimed = self->aimed;
  self->aimed = scribe_of(self) && dama_scribe_is_aimed(scribe_of(self));
  if (!scribe_of(self))
    return;
  if (self->aimed && !was_aimed) {
    if (*text_of(self) && !self->held)
      self->held = g_strdup(text_of(self));
    set_text(self, "");
    dama_move_bar_focus(GTK_WIDGET(self));
  } else if (!self->taking) {
    give_back(self);
  }
  const DamaNode *shown = dama_desk_get_shown(desk);
  const bool white = shown->position.turn == DAMA_WHITE;
  g_autofree char *number = g_strdup_printf("%u%s", shown->number + white, white ? "." : "…");
  gtk_label_set_text(self->number, number);
  gtk_entry_set_placeholder_text(GTK_ENTRY(self->field), shown->parent ? "" : "e3e4");
  const bool entering = dama_scribe_get_task(scribe_of(self)) == DAMA_SCRIBE_ENTERING;
  const bool waits = dama_record_rest(dama_game_get_record(dama_desk_get_game(desk))) != NULL;
  /* Translators: "Later" leaves a game's illegal moves to be corrected another time */
  gtk_button_set_label(GTK_BUTTON(self->done), entering ? _("Done")
                                               : waits  ? _("Later")
                                                        : _("Cancel"));
  dama_set_css_class(self->done, "suggested-action", entering);
}

static void on_stage(DamaMoveBar *self) {
  if (!scribe_of(self))
    clear(self);
}

static void finalize(GObject *object) {
  g_free(DAMA_MOVE_BAR(object)->held);
  G_OBJECT_CLASS(dama_move_bar_parent_class)->finalize(object);
}

static void dama_move_bar_class_init(DamaMoveBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/entry/move-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaMoveBar, line);
  gtk_widget_class_bind_template_child(widget_class, DamaMoveBar, number);
  gtk_widget_class_bind_template_child(widget_class, DamaMoveBar, field);
  gtk_widget_class_bind_template_child(widget_class, DamaMoveBar, done);
  gtk_widget_class_bind_template_child(widget_class, DamaMoveBar, problem);
  gtk_widget_class_bind_template_callback(widget_class, dama_move_bar_focus);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_key);
  gtk_widget_class_bind_template_callback(widget_class, on_done);
}

static void dama_move_bar_init(DamaMoveBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_keep_left_to_right(self->line);
  dama_set_accessible_name(self->field, _("Move to play"));
  g_signal_connect(gtk_editable_get_delegate(GTK_EDITABLE(self->field)), "insert-text",
                   G_CALLBACK(on_insert), self);
}

GtkWidget *dama_move_bar_new(DamaDesk *desk, GtkWidget *board) {
  DamaMoveBar *self = g_object_new(DAMA_TYPE_MOVE_BAR, "desk", desk, NULL);
  GtkEventController *events = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
  dama_desk_box_follow(self, events, "event", G_CALLBACK(on_board_event));
  gtk_widget_add_controller(board, events);
  dama_desk_box_follow(self, desk, "settled", G_CALLBACK(update));
  dama_desk_box_follow(self, desk, "notify::stage", G_CALLBACK(on_stage));
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "notify::game", G_CALLBACK(clear));
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "moved", G_CALLBACK(on_moved));
  update(self);
  return GTK_WIDGET(self);
}
