#include "ui/entry/rest-card.h"

#include "base/i18n.h"
#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

enum { TEXT_HEIGHT = 86, NARROW_TEXT_HEIGHT = 48 };

#define DAMA_TYPE_REST_CARD (dama_rest_card_get_type())
G_DECLARE_FINAL_TYPE(DamaRestCard, dama_rest_card, DAMA, REST_CARD, DamaDeskBox)

struct _DamaRestCard {
  DamaDeskBox parent_instance;
  bool updating;
  bool readable; /* its first move is legal */
  GtkTextBuffer *buffer;
  GtkTextTag *culprit, *whole;
  GtkWidget *remove, *insert, *read_on, *mend;

  GtkLabel *cause;
  GtkScrolledWindow *scroller;
  GtkTextView *view;
  GtkBox *buttons;
};

G_DEFINE_FINAL_TYPE(DamaRestCard, dama_rest_card, DAMA_TYPE_DESK_BOX)

static DamaScribe *scribe_of(DamaRestCard *self) {
  return dama_desk_get_scribe(dama_desk_of(self));
}

static const DamaNode *tip_of(DamaRestCard *self) {
  return dama_game_get_tip(dama_desk_get_game(dama_desk_of(self)));
}

static char *dup_text(DamaRestCard *self) {
  char *text = NULL;
  g_object_get(self->buffer, "text", &text, NULL);
  return text;
}

/* In characters. */
static void apply_tag(DamaRestCard *self, GtkTextTag *tag, glong start, glong length) {
  GtkTextIter from, to;
  gtk_text_buffer_get_iter_at_offset(self->buffer, &from, (int)start);
  gtk_text_buffer_get_iter_at_offset(self->buffer, &to, (int)(start + length));
  gtk_text_buffer_apply_tag(self->buffer, tag, &from, &to);
}

/* A line is not broken at a move's dash. */
static void keep_moves_whole(DamaRestCard *self, const char *text) {
  enum { MARKED_CHARACTERS = 5000 };
  glong offset = 0;
  for (const char *at = text; *at && offset < MARKED_CHARACTERS;
       at = g_utf8_next_char(at), offset++)
    if (dama_square_parse(at) != DAMA_NO_SQUARE && at[2] == '-')
      apply_tag(self, self->whole, offset, strlen("e3-e4"));
}

static void update_buttons(DamaRestCard *self) {
  const bool mending = scribe_of(self) != NULL;
  gtk_widget_set_visible(self->remove, mending);
  gtk_widget_set_visible(self->insert, mending);
  gtk_widget_set_visible(self->read_on, mending);
  gtk_widget_set_visible(self->mend, !mending);
  gtk_widget_set_sensitive(self->read_on, self->readable);
  dama_set_css_class(self->read_on, "suggested-action", self->readable);
  gtk_text_view_set_editable(self->view, mending);
}

static void show_obstacle(DamaRestCard *self) {
  g_autofree char *text = dup_text(self);
  g_auto(DamaObstacle) obstacle = dama_obstacle_find(tip_of(self), text);
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(self->buffer, &start, &end);
  gtk_text_buffer_remove_all_tags(self->buffer, &start, &end);
  keep_moves_whole(self, text);
  if (obstacle.cause)
    apply_tag(self, self->culprit, g_utf8_strlen(text, (gssize)obstacle.start),
              g_utf8_strlen(obstacle.word, -1));
  dama_label_set_sentence(self->cause, obstacle.cause ? obstacle.cause
                                       : obstacle.word
                                           ? _("The next move is legal: check it, and read on")
                                           : _("No move is left in the text"));
  self->readable = !obstacle.cause;
  update_buttons(self);
}

static void announce(DamaRestCard *self) {
  dama_announce(GTK_WIDGET(self), gtk_label_get_text(self->cause));
}

static void update(DamaRestCard *self) {
  const char *rest = dama_record_rest(dama_game_get_record(dama_desk_get_game(dama_desk_of(self))));
  if (self->updating || !rest)
    return;
  g_autofree char *shown = dup_text(self);
  const bool other = !g_str_equal(g_strstrip(shown), rest);
  if (other) {
    self->updating = true;
    gtk_text_buffer_set_text(self->buffer, rest, -1);
    self->updating = false;
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(self->buffer, &start);
    gtk_text_buffer_place_cursor(self->buffer, &start);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  }
  show_obstacle(self);
  if (other && gtk_widget_get_mapped(GTK_WIDGET(self)))
    announce(self);
}

/* An empty text is not kept: the card would go before anything else could be typed. */
static void on_edited(DamaRestCard *self) {
  if (self->updating)
    return;
  g_autofree char *text = dup_text(self);
  self->updating = true;
  if (*g_strstrip(text) && scribe_of(self))
    dama_scribe_draft(scribe_of(self), text);
  self->updating = false;
  show_obstacle(self);
}

static void on_read_on(DamaRestCard *self) {
  g_autofree char *text = dup_text(self);
  if (scribe_of(self) && self->readable)
    dama_scribe_read_on(scribe_of(self), text);
  else
    announce(self);
}

static gboolean on_key(DamaRestCard *self, guint key, guint code, GdkModifierType state) {
  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) || state & GDK_SHIFT_MASK)
    return FALSE;
  on_read_on(self);
  return TRUE;
}

static void on_remove(DamaRestCard *self) {
  if (scribe_of(self))
    dama_scribe_remove(scribe_of(self), tip_of(self));
}

static void on_insert(DamaRestCard *self) {
  if (scribe_of(self))
    dama_scribe_aim(scribe_of(self), tip_of(self), DAMA_PEN_INSERT);
}

static void on_mend(DamaRestCard *self) {
  gtk_widget_activate_action(GTK_WIDGET(self), "win.enter-moves", NULL);
}

void dama_rest_card_set_narrow(GtkWidget *card, bool narrow) {
  gtk_scrolled_window_set_min_content_height(DAMA_REST_CARD(card)->scroller,
                                             narrow ? NARROW_TEXT_HEIGHT : TEXT_HEIGHT);
}

static void dama_rest_card_class_init(DamaRestCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/entry/rest-card.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaRestCard, cause);
  gtk_widget_class_bind_template_child(widget_class, DamaRestCard, scroller);
  gtk_widget_class_bind_template_child(widget_class, DamaRestCard, view);
  gtk_widget_class_bind_template_child(widget_class, DamaRestCard, buttons);
  gtk_widget_class_bind_template_callback(widget_class, on_key);
}

static GtkWidget *add_button(DamaRestCard *self, const char *label, const char *tooltip,
                             void (*clicked)(DamaRestCard *self)) {
  GtkWidget *button = dama_wrapping_button_new(label);
  g_object_set(button, "hexpand", TRUE, "focus-on-click", FALSE, "tooltip-text", tooltip, NULL);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), self);
  gtk_box_append(self->buttons, button);
  return button;
}

static void dama_rest_card_init(DamaRestCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_keep_left_to_right(GTK_WIDGET(self->view));
  self->buffer = gtk_text_view_get_buffer(self->view);
  self->whole = gtk_text_buffer_create_tag(self->buffer, NULL, "allow-breaks", FALSE, NULL);
  self->culprit = gtk_text_buffer_create_tag(self->buffer, NULL, "weight", PANGO_WEIGHT_BOLD,
                                             "underline", PANGO_UNDERLINE_ERROR, NULL);
  self->remove = add_button(self, _("Remove"), _("Remove the first of these moves"), on_remove);
  self->insert = add_button(self, _("Insert Before"), _("Play a move that is missing before these"),
                            on_insert);
  /* Translators: a button that plays the remaining moves of a game's text */
  self->read_on = add_button(self, _("Read On"), NULL, on_read_on);
  self->mend = add_button(self, _("Correct These Moves"), NULL, on_mend);
  g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect(self, "map", G_CALLBACK(announce), NULL);
}

GtkWidget *dama_rest_card_new(DamaDesk *desk) {
  DamaRestCard *self = g_object_new(DAMA_TYPE_REST_CARD, "desk", desk, NULL);
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "tree-changed", G_CALLBACK(update));
  dama_desk_box_follow(self, desk, "notify::stage", G_CALLBACK(update_buttons));
  update(self);
  return GTK_WIDGET(self);
}
