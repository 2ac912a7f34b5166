#include "ui/games/explorer.h"

#include "base/i18n.h"
#include "engine/book.h"
#include "session/library/questions.h"
#include "ui/common/desk-box.h"
#include "ui/common/figures.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/games/game-text.h"
#include "ui/statistics/bar.h"

#include <stdlib.h>

enum { GAMES_AT_A_TIME = 10, MAX_MOVES = 30, RETRY_MS = 1000 };

#define DAMA_TYPE_EXPLORER (dama_explorer_get_type())
G_DECLARE_FINAL_TYPE(DamaExplorer, dama_explorer, DAMA, EXPLORER, DamaDeskBox)

/* The lists' models name each row for screen readers; the row at an index draws that part of the
 * answer. */
struct _DamaExplorer {
  DamaDeskBox parent;
  const DamaServices *services;
  /* The last question. */
  GCancellable *asking;
  DamaPosition asked;
  uint32_t max_games;
  guint retry_source;
  /* The last answer. The book speaks where no stored game went on. */
  DamaLookup shown;
  DamaBookMove book[DAMA_MAX_BOOK_MOVES];
  size_t book_count;
  GtkStringList *move_names, *game_names;
  GtkSizeGroup *counts;

  GtkLabel *heading;
  GtkListBox *moves;
  GtkWidget *separator;
  GtkListBox *games;
};

G_DEFINE_FINAL_TYPE(DamaExplorer, dama_explorer, DAMA_TYPE_DESK_BOX)

static int64_t game_on_board(DamaExplorer *self) {
  return dama_game_ref_id(dama_game_get_ref(dama_desk_get_game(dama_desk_of(self))));
}

static const DamaPosition *position_on_board(DamaExplorer *self) {
  return &dama_desk_get_shown(dama_desk_of(self))->position;
}

static const DamaContinuation *continuation(DamaExplorer *self, guint index) {
  return &g_array_index(self->shown.found.moves, DamaContinuation, index);
}

static DamaMove move_at(DamaExplorer *self, guint index) {
  return self->book_count ? self->book[index].move : continuation(self, index)->move;
}

/* The mover's. */
static DamaTally tally_at(DamaExplorer *self, guint index) {
  const uint32_t *results = continuation(self, index)->results;
  const bool white = self->shown.position.turn == DAMA_WHITE;
  return (DamaTally){results[white ? DAMA_RESULT_WHITE : DAMA_RESULT_BLACK],
                     results[DAMA_RESULT_DRAW],
                     results[white ? DAMA_RESULT_BLACK : DAMA_RESULT_WHITE]};
}

static uint32_t unfinished_at(DamaExplorer *self, guint index) {
  return continuation(self, index)->results[DAMA_RESULT_NONE];
}

static char *unfinished_text(uint32_t games) {
  /* Translators: a number of games. */
  return g_strdup_printf(ngettext("%u unfinished", "%u unfinished", games), games);
}

/* White's, as in the evaluation. */
static char *book_score(DamaExplorer *self, guint index) {
  const int32_t score =
      self->book[index].score * (self->shown.position.turn == DAMA_WHITE ? 1 : -1);
  return dama_men_text(score);
}

static GtkWidget *add_label(GtkWidget *box, const char *text, const char *css_class) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  gtk_widget_add_css_class(label, css_class);
  gtk_box_append(GTK_BOX(box), label);
  return label;
}

static guint index_of(GtkStringList *names, void *item) {
  for (guint index = 0;; index++) {
    g_autoptr(GObject) other = g_list_model_get_item(G_LIST_MODEL(names), index);
    if (other == item)
      return index;
  }
}

static GtkWidget *new_row(GtkWidget *child, GtkStringObject *item) {
  const char *name = gtk_string_object_get_string(item);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", child, "tooltip-text", name, NULL);
  dama_set_accessible_name(row, name);
  return row;
}

static GtkWidget *counts_new(DamaExplorer *self, guint index) {
  GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                  GTK_ALIGN_CENTER, NULL);
  g_autofree char *games = dama_games_text(continuation(self, index)->games);
  g_autofree char *unfinished = unfinished_text(unfinished_at(self, index));
  add_label(lines, games, "body");
  if (unfinished_at(self, index) > 0)
    add_label(lines, unfinished, "caption");
  gtk_widget_add_css_class(lines, "dim-label");
  gtk_size_group_add_widget(self->counts, lines);
  return lines;
}

static GtkWidget *new_move_row(void *item, void *data) {
  DamaExplorer *self = data;
  const guint index = index_of(self->move_names, item);
  char text[DAMA_MOVE_TEXT_SIZE];
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
  g_object_set(add_label(box, dama_move_format(&self->shown.position, move_at(self, index), text),
                         "heading"),
               "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 6, "max-width-chars", 9, NULL);
  g_autofree char *score =
      self->book_count ? book_score(self, index) : dama_points_text(tally_at(self, index));
  if (!self->book_count) {
    gtk_box_append(GTK_BOX(box), counts_new(self, index));
    gtk_box_append(GTK_BOX(box),
                   dama_open_tally_bar_new(tally_at(self, index), unfinished_at(self, index)));
  }
  GtkWidget *figure = add_label(box, score, "numeric");
  g_object_set(figure, "width-chars", 5, "xalign", 1.0, NULL);
  if (self->book_count)
    dama_keep_left_to_right(figure);
  return new_row(box, item);
}

static GtkWidget *new_game_row(void *item, void *data) {
  DamaExplorer *self = data;
  const guint index = index_of(self->game_names, item);
  if (index == self->shown.games->len)
    return new_row(gtk_label_new(gtk_string_object_get_string(item)), item);
  const DamaSummary *game = self->shown.games->pdata[index];
  g_autofree char *title = dama_summary_title(game);
  g_autofree char *facts = dama_summary_facts(game);
  GtkWidget *lines =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  gtk_label_set_ellipsize(GTK_LABEL(add_label(lines, title, "body")), PANGO_ELLIPSIZE_END);
  GtkWidget *caption = add_label(lines, facts, "caption");
  gtk_label_set_ellipsize(GTK_LABEL(caption), PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class(caption, "dim-label");
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
  gtk_box_append(GTK_BOX(box), lines);
  g_autofree char *score = dama_summary_score(game);
  if (score)
    gtk_widget_set_valign(add_label(box, score, "game-score"), GTK_ALIGN_CENTER);
  else
    gtk_widget_add_css_class(
        add_label(box, dama_phrase_text(dama_result_phrase(&game->details, game->result, 0)),
                  "caption"),
        "dim-label");
  return new_row(box, item);
}

static char *move_name(DamaExplorer *self, guint index) {
  char text[DAMA_MOVE_TEXT_SIZE];
  dama_move_format(&self->shown.position, move_at(self, index), text);
  if (self->book_count) {
    g_autofree char *score = book_score(self, index);
    return g_strjoin(" · ", text, score, NULL);
  }
  g_autofree char *count = dama_games_text(continuation(self, index)->games);
  g_autofree char *results = dama_tally_text(tally_at(self, index));
  g_autofree char *unfinished =
      unfinished_at(self, index) ? unfinished_text(unfinished_at(self, index)) : NULL;
  return g_strjoin(" · ", text, count, results, unfinished, NULL);
}

static char *game_name(DamaExplorer *self, const DamaSummary *game) {
  g_autofree char *title = dama_summary_title(game);
  g_autofree char *outcome =
      dama_summary_outcome(game, dama_profiles_get_id(self->services->profiles));
  g_autofree char *facts = dama_summary_facts(game);
  return g_strjoin(". ", title, outcome, facts, NULL);
}

/* Takes `names`. The focus stays in the list, at most on row `last_focus`. */
static void refill(GtkListBox *list, GtkStringList *model, GStrvBuilder *names, int last_focus) {
  GtkWidget *focus = gtk_widget_get_focus_child(GTK_WIDGET(list));
  const int focused = focus ? gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(focus)) : -1;
  g_auto(GStrv) strings = g_strv_builder_end(names);
  g_strv_builder_unref(names);
  gtk_string_list_splice(model, 0, g_list_model_get_n_items(G_LIST_MODEL(model)),
                         (const char *const *)strings);
  GtkListBoxRow *row =
      focused < 0 ? NULL : gtk_list_box_get_row_at_index(list, MIN(focused, last_focus));
  if (row)
    gtk_widget_grab_focus(GTK_WIDGET(row));
}

static char *heading_text(DamaExplorer *self) {
  const DamaExploration *found = &self->shown.found;
  if (!found->complete)
    return g_strdup(_("Indexing positions…"));
  if (self->book_count)
    return g_strdup(_("No stored game went on from here. The opening book has these moves:"));
  if (found->games == 0)
    return g_strdup(_("No other stored game reached this position"));
  return g_strdup_printf(ngettext("%u stored game reached this position",
                                  "%u stored games reached this position", found->games),
                         found->games);
}

static void show(DamaExplorer *self, const GError *error) {
  const DamaExploration *found = &self->shown.found;
  const guint played = error ? 0 : MIN(found->moves->len, MAX_MOVES);
  self->book_count =
      error || played || !found->complete ? 0 : dama_book_moves(&self->shown.position, self->book);
  GStrvBuilder *moves = g_strv_builder_new();
  GStrvBuilder *games = g_strv_builder_new();
  for (guint i = 0; i < played + self->book_count; i++) {
    g_autofree char *name = move_name(self, i);
    g_strv_builder_add(moves, name);
  }
  for (guint i = 0; !error && i < self->shown.games->len; i++) {
    g_autofree char *name = game_name(self, self->shown.games->pdata[i]);
    g_strv_builder_add(games, name);
  }
  if (!error && found->games > found->latest->len)
    g_strv_builder_add(games, _("Show More"));
  refill(self->moves, self->move_names, moves, 0);
  refill(self->games, self->game_names, games, G_MAXINT);

  g_autofree char *heading = error ? g_strdup(error->message) : heading_text(self);
  gtk_label_set_text(self->heading, heading);
  gtk_widget_set_visible(self->separator, played > 0);
  if (self->book_count)
    dama_desk_note_help(dama_desk_of(self), DAMA_HELP_LINES);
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
  dama_library_look_up_async(self->services->library, &self->asked, game_on_board(self),
                             self->max_games, dama_cancellable_renew(&self->asking), on_looked_up,
                             self);
}

static void on_move_activated(DamaExplorer *self, GtkListBoxRow *row) {
  if (dama_position_equal(position_on_board(self), &self->shown.position))
    dama_desk_play_move(dama_desk_of(self), move_at(self, (guint)gtk_list_box_row_get_index(row)));
}

static void on_game_activated(DamaExplorer *self, GtkListBoxRow *row) {
  const uint32_t index = gtk_list_box_row_get_index(row);
  if (index == self->shown.games->len) {
    self->max_games *= 2;
    invalidate(self);
    return;
  }
  const DamaSummary *game = self->shown.games->pdata[index];
  g_autoptr(DamaGameRef) ref = dama_library_game_ref(self->services->library, game->id);
  dama_session_open_at(self->services->session, ref, &self->shown.position);
}

GtkWidget *dama_explorer_new(const DamaServices *services, DamaDesk *desk) {
  DamaExplorer *self = g_object_new(DAMA_TYPE_EXPLORER, "desk", desk, NULL);
  self->services = services;
  g_signal_connect(self, "map", G_CALLBACK(invalidate), NULL);
  dama_desk_box_follow(self, services->library, "changed", G_CALLBACK(invalidate));
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "moved", G_CALLBACK(invalidate));
  return GTK_WIDGET(self);
}

static void dama_explorer_dispose(GObject *object) {
  DamaExplorer *self = DAMA_EXPLORER(object);
  dama_cancellable_clear(&self->asking);
  g_clear_handle_id(&self->retry_source, g_source_remove);
  G_OBJECT_CLASS(dama_explorer_parent_class)->dispose(object);
}

static void dama_explorer_finalize(GObject *object) {
  DamaExplorer *self = DAMA_EXPLORER(object);
  dama_lookup_clear(&self->shown);
  g_object_unref(self->move_names);
  g_object_unref(self->game_names);
  g_object_unref(self->counts);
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
  self->move_names = gtk_string_list_new(NULL);
  self->game_names = gtk_string_list_new(NULL);
  self->counts = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  gtk_list_box_bind_model(self->moves, G_LIST_MODEL(self->move_names), new_move_row, self, NULL);
  gtk_list_box_bind_model(self->games, G_LIST_MODEL(self->game_names), new_game_row, self, NULL);
}
