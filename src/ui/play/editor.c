#include "ui/play/editor.h"

#include "base/i18n.h"
#include "record/position-text.h"
#include "ui/board/board.h"
#include "ui/board/diagram.h"
#include "ui/common/board-layout.h"
#include "ui/common/rule-sets.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/learn/keep-dialog.h"

typedef struct {
  const char *name;
  DamaSide side;
  bool king;
  bool erases;
} Tool;

static const Tool tools[] = {
    {N_("White Man"), DAMA_WHITE},         {N_("White King"), DAMA_WHITE, true},
    {N_("Black Man"), DAMA_BLACK},         {N_("Black King"), DAMA_BLACK, true},
    {N_("Remove Pieces"), .erases = true},
};

G_DECLARE_FINAL_TYPE(DamaEditor, dama_editor, DAMA, EDITOR, AdwBin)

struct _DamaEditor {
  AdwBin parent;
  const DamaServices *services;
  DamaBoardModel *model;
  DamaPosition position; /* possible, but for being empty */
  const Tool *tool;
  bool updating;

  AdwBin *board_bin;
  GtkBox *tools;
  GtkEditable *fen;
  AdwComboRow *turn, *rules;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE(DamaEditor, dama_editor, ADW_TYPE_BIN)

static void show_problem(DamaEditor *self, const char *problem) {
  if (problem && !g_str_equal(problem, gtk_label_get_text(self->problem)))
    dama_announce(GTK_WIDGET(self), problem);
  dama_label_set_optional(self->problem, problem);
}

/* With a problem, the position cannot be used. */
static void set_problem(DamaEditor *self, const char *problem) {
  show_problem(self, problem);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "editor.play", !problem);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "editor.analyse", !problem);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "editor.keep", !problem);
}

static const char *why_unplayable(const DamaPosition *position) {
  if (!position->pieces[DAMA_WHITE] || !position->pieces[DAMA_BLACK])
    return _("Each side needs at least one piece");
  switch (dama_outcome(position, 1, NULL)) {
  case DAMA_OUTCOME_ONE_EACH:
    return _("One piece each is already a draw");
  case DAMA_OUTCOME_BLOCKED:
    return _("The side to move is blocked, and has already lost");
  default:
    return NULL;
  }
}

/* Text that is being typed is left as it is. */
static void set_position(DamaEditor *self, DamaPosition position, bool typed) {
  char fen[DAMA_FEN_SIZE];
  self->position = position;
  self->updating = true;
  if (!typed)
    gtk_editable_set_text(self->fen, dama_fen_format(&position, fen));
  adw_combo_row_set_selected(self->turn, position.turn);
  adw_combo_row_set_selected(self->rules, position.rules);
  self->updating = false;
  dama_set_css_class(GTK_WIDGET(self->fen), "error", false);
  dama_board_model_show(self->model, &position);
  set_problem(self, why_unplayable(&position));
}

static void on_square(DamaEditor *self, guint square) {
  const DamaBitboard bit = dama_bit((DamaSquare)square);
  const Tool *tool = self->tool;
  DamaPosition position = self->position;
  const bool is_there =
      (position.pieces[tool->side] & bit) && tool->king == ((position.kings & bit) != 0);
  position.pieces[DAMA_WHITE] &= ~bit;
  position.pieces[DAMA_BLACK] &= ~bit;
  position.kings &= ~bit;
  if (!tool->erases && !is_there) {
    position.pieces[tool->side] |= bit;
    position.kings |= tool->king ? bit : 0;
    g_autoptr(GError) error = NULL;
    if (!dama_position_check(&position, &error)) {
      show_problem(self, error->message);
      return;
    }
  }
  set_position(self, position, false);
}

static void on_fen_changed(DamaEditor *self) {
  if (self->updating)
    return;
  DamaPosition position;
  g_autoptr(GError) error = NULL;
  if (dama_position_read(gtk_editable_get_text(self->fen), self->position.rules, &position,
                         &error)) {
    set_position(self, position, true);
  } else {
    dama_set_css_class(GTK_WIDGET(self->fen), "error", true);
    set_problem(self, error->message);
  }
}

static void on_choice(DamaEditor *self) {
  if (self->updating)
    return;
  DamaPosition position = self->position;
  position.turn = adw_combo_row_get_selected(self->turn);
  position.rules = adw_combo_row_get_selected(self->rules);
  set_position(self, position, false);
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data) {
  g_autoptr(DamaEditor) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  /* Enough of a huge text to be refused as too long, without laying all of it out. */
  g_autofree char *start = g_strndup(text ? g_strstrip(text) : "", DAMA_FEN_MAX_INPUT + 1);
  g_autofree char *valid = g_utf8_make_valid(start, -1);
  gtk_editable_set_text(self->fen, valid);
}

static void paste(GtkWidget *widget, const char *action, GVariant *parameter) {
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(widget), NULL, on_pasted,
                                g_object_ref(widget));
}

static void reset(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaEditor *self = DAMA_EDITOR(widget);
  set_position(self, dama_position_start(self->position.rules), false);
}

static void clear(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaEditor *self = DAMA_EDITOR(widget);
  set_position(self, (DamaPosition){.turn = self->position.turn, .rules = self->position.rules},
               false);
}

static void analyse(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaEditor *self = DAMA_EDITOR(widget);
  dama_session_open_position(self->services->session, &self->position);
  dama_dialog_close(widget);
}

static void play(GtkWidget *widget, const char *action, GVariant *parameter) {
  const DamaPosition *position = &DAMA_EDITOR(widget)->position;
  char fen[DAMA_FEN_SIZE];
  g_autofree char *target =
      g_strjoin(" ", dama_rules_name(position->rules), dama_fen_format(position, fen), NULL);
  gtk_widget_activate_action(widget, "win.play-from", "s", target);
  dama_dialog_close(widget);
}

/* The editor stays open beneath, for a position that turns out to need a change. */
static void keep(GtkWidget *widget, const char *action, GVariant *parameter) {
  const DamaEditor *self = DAMA_EDITOR(widget);
  g_autoptr(DamaRecord) record = dama_record_new(&self->position);
  dama_keep_dialog_present(widget, self->services, dama_record_root(record), false);
}

static void on_tool(GtkToggleButton *button, DamaEditor *self) {
  if (gtk_toggle_button_get_active(button))
    self->tool = g_object_get_data(G_OBJECT(button), "tool");
}

static void add_tools(DamaEditor *self) {
  GtkWidget *first = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
    const Tool *tool = &tools[i];
    GtkWidget *icon = tool->erases ? gtk_image_new_from_icon_name("user-trash-symbolic")
                                   : dama_piece_icon_new(tool->side, tool->king, 34);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", icon, "tooltip-text",
                                     _(tool->name), "group", first, "active", !first, NULL);
    g_object_set_data(G_OBJECT(button), "tool", (gpointer)tool);
    g_signal_connect_object(button, "toggled", G_CALLBACK(on_tool), self, 0);
    gtk_box_append(self->tools, button);
    first = first ? first : button;
  }
  self->tool = &tools[0];
}

static void dispose(GObject *object) {
  DAMA_EDITOR(object)->updating = true; /* the rows report their choices as they go */
  g_clear_object(&DAMA_EDITOR(object)->model);
  G_OBJECT_CLASS(dama_editor_parent_class)->dispose(object);
}

static void dama_editor_class_init(DamaEditorClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(DAMA_TYPE_BOARD_LAYOUT);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/editor.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaEditor, board_bin);
  gtk_widget_class_bind_template_child(widget_class, DamaEditor, tools);
  gtk_widget_class_bind_template_child(widget_class, DamaEditor, fen);
  gtk_widget_class_bind_template_child(widget_class, DamaEditor, turn);
  gtk_widget_class_bind_template_child(widget_class, DamaEditor, rules);
  gtk_widget_class_bind_template_child(widget_class, DamaEditor, problem);
  gtk_widget_class_bind_template_callback(widget_class, on_fen_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_choice);
  gtk_widget_class_install_action(widget_class, "editor.paste", NULL, paste);
  gtk_widget_class_install_action(widget_class, "editor.reset", NULL, reset);
  gtk_widget_class_install_action(widget_class, "editor.clear", NULL, clear);
  gtk_widget_class_install_action(widget_class, "editor.analyse", NULL, analyse);
  gtk_widget_class_install_action(widget_class, "editor.play", NULL, play);
  gtk_widget_class_install_action(widget_class, "editor.keep", NULL, keep);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "editor.paste",
                                      NULL);
}

static void dama_editor_init(DamaEditor *self) {
  self->updating = true;
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GListModel) rules = dama_rules_list_new();
  adw_combo_row_set_model(self->rules, rules);
  self->model = dama_board_model_new();
  dama_keep_left_to_right(GTK_WIDGET(self->fen));
  add_tools(self);
}

void dama_editor_present(GtkWidget *parent, const DamaServices *services,
                         const DamaPosition *initial) {
  DamaEditor *self = g_object_new(dama_editor_get_type(), NULL);
  self->services = services;
  dama_board_model_set_bottom(self->model, dama_board_model_get_bottom(dama_desk_get_board(
                                               dama_session_get_front(services->session))));
  GtkWidget *board = dama_board_new(self->model, services->settings);
  g_signal_connect_swapped(board, "square-activated", G_CALLBACK(on_square), self);
  adw_bin_set_child(self->board_bin, board);
  set_position(self, *initial, false);
  dama_dialog_present(
      parent, GTK_WIDGET(self),
      &(DamaDialogOptions){.title = _("Set Up a Position"), .width = 860, .height = 584});
}
