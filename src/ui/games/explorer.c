#include "ui/games/explorer.h"

#include "base/i18n.h"
#include "session/library/questions.h"
#include "ui/common/figures.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/games/game-commands.h"
#include "ui/games/game-text.h"
#include "ui/statistics/bar.h"

enum { GAMES_AT_A_TIME = 10, MAX_MOVES = 30, RETRY_MS = 1000 };

#define DAMA_TYPE_EXPLORER (dama_explorer_get_type())
G_DECLARE_FINAL_TYPE(DamaExplorer, dama_explorer, DAMA, EXPLORER, AdwBin)

struct _DamaExplorer {
  AdwBin parent;
  const DamaServices *services;
  DamaLookup shown;
  uint32_t max_games;
  /* The last question. */
  GCancellable *asking;
  DamaPosition asked;
  int64_t asked_except;
  guint retry_source;
  /* Once this game is on the board, it turns to this position. */
  int64_t opening;
  uint64_t opening_at; /* a hash, since the game may have the other rule set */
  guint turn_source;

  GtkLabel *heading;
  GtkListBox *moves;
  GtkWidget *separator;
  GtkListBox *games;
};

G_DEFINE_FINAL_TYPE(DamaExplorer, dama_explorer, ADW_TYPE_BIN)

static int64_t game_on_board(DamaExplorer *self) {
  DamaGameRef *entry = dama_session_get_entry(self->services->session);
  return entry ? dama_game_ref_id(entry) : 0;
}

static const DamaPosition *position_on_board(DamaExplorer *self) {
  return &dama_session_get_shown(self->services->session)->position;
}

static GtkWidget *add_label(GtkWidget *box, const char *text, const char *css_class) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  gtk_widget_add_css_class(label, css_class);
  gtk_box_append(GTK_BOX(box), label);
  return label;
}

static void add_row(GtkListBox *list, GtkWidget *child, const char *name) {
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", child, "tooltip-text", name, NULL);
  dama_set_accessible_name(row, name);
  gtk_list_box_append(list, row);
}

/* The score is the mover's. */
static void add_move(DamaExplorer *self, const DamaContinuation *move, GtkSizeGroup *counts) {
  const DamaPosition *position = &self->shown.position;
  const bool white = position->turn == DAMA_WHITE;
  const DamaTally tally = {move->results[white ? DAMA_RESULT_WHITE : DAMA_RESULT_BLACK],
                           move->results[DAMA_RESULT_DRAW],
                           move->results[white ? DAMA_RESULT_BLACK : DAMA_RESULT_WHITE]};
  char text[DAMA_MOVE_TEXT_SIZE];
  g_autofree char *count = dama_games_text(move->games);
  g_autofree char *score = dama_points_text(tally);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
  GtkWidget *notation = add_label(box, dama_move_format(position, move->move, text), "heading");
  g_object_set(notation, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 6, "max-width-chars",
               9, NULL);
  gtk_size_group_add_widget(counts, add_label(box, count, "dim-label"));
  gtk_box_append(GTK_BOX(box), dama_tally_bar_new(tally, 1));
  g_object_set(add_label(box, score, "numeric"), "width-chars", 4, "xalign", 1.0, NULL);

  g_autofree char *results = dama_tally_text(tally);
  g_autofree char *name = g_strjoin(" · ", text, count, results, NULL);
  add_row(self->moves, box, name);
}

static void add_game(DamaExplorer *self, const DamaSummary *game) {
  g_autofree char *title = dama_summary_title(game);
  g_autofree char *facts = dama_summary_facts(game);
  g_autofree char *outcome = dama_summary_outcome(game);
  GtkWidget *lines =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  gtk_label_set_ellipsize(GTK_LABEL(add_label(lines, title, "body")), PANGO_ELLIPSIZE_END);
  GtkWidget *caption = add_label(lines, facts, "caption");
  gtk_label_set_ellipsize(GTK_LABEL(caption), PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class(caption, "dim-label");
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
  gtk_box_append(GTK_BOX(box), lines);
  if (dama_summary_score(game)) {
    GtkWidget *score = add_label(box, dama_summary_score(game), "game-score");
    gtk_widget_set_valign(score, GTK_ALIGN_CENTER);
    dama_keep_left_to_right(score);
  }
  g_autofree char *name = g_strjoin(". ", title, outcome, facts, NULL);
  add_row(self->games, box, name);
}

static void empty(GtkListBox *list) {
  for (GtkListBoxRow *row = NULL; (row = gtk_list_box_get_row_at_index(list, 0));)
    gtk_list_box_remove(list, GTK_WIDGET(row));
}

static int32_t focused_row(GtkListBox *list) {
  GtkWidget *row = gtk_widget_get_focus_child(GTK_WIDGET(list));
  return row ? gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)) : -1;
}

static void focus_row(GtkListBox *list, int32_t index) {
  GtkListBoxRow *row = index < 0 ? NULL : gtk_list_box_get_row_at_index(list, index);
  if (row)
    gtk_widget_grab_focus(GTK_WIDGET(row));
}

static void show(DamaExplorer *self, const GError *error) {
  const int32_t focused_move = focused_row(self->moves);
  const int32_t focused_game = focused_row(self->games);
  empty(self->moves);
  empty(self->games);
  const DamaExploration *found = &self->shown.found;
  g_autofree char *count =
      g_strdup_printf(ngettext("%u stored game reached this position",
                               "%u stored games reached this position", found->games),
                      found->games);
  gtk_label_set_text(self->heading, error              ? error->message
                                    : !found->complete ? _("Indexing positions…")
                                    : found->games
                                        ? count
                                        : _("No other stored game reached this position"));
  gtk_widget_set_visible(self->separator, !error && found->moves->len > 0);
  if (error)
    return;

  g_autoptr(GtkSizeGroup) counts = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  for (uint32_t i = 0; i < MIN(found->moves->len, MAX_MOVES); i++)
    add_move(self, &g_array_index(found->moves, DamaContinuation, i), counts);
  for (uint32_t i = 0; i < self->shown.games->len; i++)
    add_game(self, self->shown.games->pdata[i]);
  if (found->games > found->latest->len)
    add_row(self->games, gtk_label_new(_("Show More")), _("Show More"));
  focus_row(self->moves, MIN(focused_move, 0));
  focus_row(self->games, focused_game);
}

static void invalidate(DamaExplorer *self);

static gboolean retry(void *data) {
  DAMA_EXPLORER(data)->retry_source = 0;
  invalidate(data);
  return G_SOURCE_REMOVE;
}

static void on_looked_up(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GError) error = NULL;
  DamaLookup lookup = {0};
  dama_library_look_up_finish(DAMA_LIBRARY(library), result, &lookup, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  DamaExplorer *self = data;
  dama_lookup_clear(&self->shown);
  self->shown = lookup;
  show(self, error);
  if (!error && !self->shown.found.complete && !self->retry_source)
    self->retry_source = g_timeout_add(RETRY_MS, retry, self);
}

static void invalidate(DamaExplorer *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  if (!dama_position_equal(position_on_board(self), &self->asked))
    self->max_games = GAMES_AT_A_TIME;
  self->asked = *position_on_board(self);
  self->asked_except = game_on_board(self);
  dama_library_look_up_async(self->services->library, &self->asked, self->asked_except,
                             self->max_games, dama_cancellable_renew(&self->asking), on_looked_up,
                             self);
}

static void ask(DamaExplorer *self) {
  if (!dama_position_equal(position_on_board(self), &self->asked) ||
      game_on_board(self) != self->asked_except)
    invalidate(self);
}

static gboolean turn_to_position(void *data) {
  DamaExplorer *self = data;
  DamaSession *session = self->services->session;
  const bool arrived = game_on_board(self) == self->opening;
  self->opening = 0;
  self->turn_source = 0;
  const DamaNode *node = arrived ? dama_record_root(dama_session_get_record(session)) : NULL;
  while (node && dama_position_hash(&node->position) != self->opening_at)
    node = node->next;
  if (node)
    dama_session_show(session, node);
  ask(self);
  return G_SOURCE_REMOVE;
}

static void on_session_changed(DamaExplorer *self) {
  if (!self->opening)
    ask(self);
  /* Not from within the session's own signal, but before the next frame. */
  else if (!dama_session_get_state(self->services->session)->loading && !self->turn_source)
    self->turn_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, turn_to_position, self, NULL);
}

static void on_move_activated(DamaExplorer *self, GtkListBoxRow *row) {
  const int index = gtk_list_box_row_get_index(row);
  if (dama_position_equal(position_on_board(self), &self->shown.position))
    dama_session_play_move(self->services->session,
                           g_array_index(self->shown.found.moves, DamaContinuation, index).move);
}

static void on_game_activated(DamaExplorer *self, GtkListBoxRow *row) {
  const uint32_t index = gtk_list_box_row_get_index(row);
  if (index == self->shown.games->len) {
    self->max_games *= 2;
    invalidate(self);
    return;
  }
  const DamaSummary *game = self->shown.games->pdata[index];
  self->opening = game->id;
  self->opening_at = dama_position_hash(&self->shown.position);
  dama_games_open(self->services, game->id);
}

GtkWidget *dama_explorer_new(const DamaServices *services) {
  DamaExplorer *self = g_object_new(DAMA_TYPE_EXPLORER, NULL);
  self->services = services;
  g_signal_connect(self, "map", G_CALLBACK(invalidate), NULL);
  g_signal_connect_object(services->library, "changed", G_CALLBACK(invalidate), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void dama_explorer_dispose(GObject *object) {
  dama_cancellable_clear(&DAMA_EXPLORER(object)->asking);
  G_OBJECT_CLASS(dama_explorer_parent_class)->dispose(object);
}

static void dama_explorer_finalize(GObject *object) {
  DamaExplorer *self = DAMA_EXPLORER(object);
  g_clear_handle_id(&self->retry_source, g_source_remove);
  g_clear_handle_id(&self->turn_source, g_source_remove);
  dama_lookup_clear(&self->shown);
  G_OBJECT_CLASS(dama_explorer_parent_class)->finalize(object);
}

static void dama_explorer_class_init(DamaExplorerClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dama_explorer_dispose;
  G_OBJECT_CLASS(class)->finalize = dama_explorer_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/explorer.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaExplorer, heading);
  gtk_widget_class_bind_template_child(widget_class, DamaExplorer, moves);
  gtk_widget_class_bind_template_child(widget_class, DamaExplorer, separator);
  gtk_widget_class_bind_template_child(widget_class, DamaExplorer, games);
  gtk_widget_class_bind_template_callback(widget_class, on_move_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_game_activated);
}

static void dama_explorer_init(DamaExplorer *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
