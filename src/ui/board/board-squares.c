#include "ui/board/board-private.h"

#include "base/i18n.h"
#include "ui/compat/compat.h"

/* It draws nothing: it is there to hold the focus, a name and an action. */
G_DECLARE_FINAL_TYPE(DamaSquareCell, dama_square_cell, DAMA, SQUARE_CELL, GtkWidget)

struct _DamaSquareCell {
  GtkWidget parent;
  DamaSquare square;
  /* As last told, so that screen readers hear only of changes. */
  bool named, held;
  const char *content, *hint;
};

G_DEFINE_FINAL_TYPE(DamaSquareCell, dama_square_cell, GTK_TYPE_WIDGET)

static void activate(GtkWidget *cell, const char *action, GVariant *parameter) {
  dama_board_activate(DAMA_BOARD_WIDGET(gtk_widget_get_parent(cell)),
                      DAMA_SQUARE_CELL(cell)->square);
}

static void dama_square_cell_class_init(DamaSquareCellClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID_CELL);
  gtk_widget_class_install_action(widget_class, "square.activate", NULL, activate);
}

static void dama_square_cell_init(DamaSquareCell *self) {
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
}

void dama_board_squares_init(DamaBoardWidget *self) {
  for (int32_t rank = 7; rank >= 0; rank--)
    for (int32_t file = 0; file < 8; file++) {
      DamaSquareCell *cell = g_object_new(dama_square_cell_get_type(), NULL);
      cell->square = dama_square(file, rank);
      self->squares[cell->square] = GTK_WIDGET(cell);
      gtk_widget_set_parent(GTK_WIDGET(cell), GTK_WIDGET(self));
      gtk_accessible_update_relation(GTK_ACCESSIBLE(cell), GTK_ACCESSIBLE_RELATION_ROW_INDEX,
                                     8 - rank, GTK_ACCESSIBLE_RELATION_COL_INDEX, file + 1, -1);
    }
}

static const char *content_of(const DamaBoardState *view, DamaBitboard bit) {
  const bool king = view->position.kings & bit;
  if (view->veiled)
    return NULL;
  /* Translators: this and the next four name a square for screen readers; %s is such as e3. */
  if (view->position.pieces[DAMA_WHITE] & bit)
    return king ? N_("%s, white king") : N_("%s, white man");
  if (view->position.pieces[DAMA_BLACK] & bit)
    return king ? N_("%s, black king") : N_("%s, black man");
  return N_("%s, empty");
}

static const char *hint_of(const DamaBoardState *view, DamaBitboard bit) {
  if ((view->landings | view->ends) & bit)
    return N_("Legal target");
  return view->must_take & bit ? N_("Must capture") : NULL;
}

static void name_cell(DamaSquareCell *cell) {
  char name[DAMA_SQUARE_TEXT_SIZE];
  g_autoptr(GString) label = g_string_new(cell->content ? _(cell->content) : "%s");
  g_string_replace(label, "%s", dama_square_format(cell->square, name), 1);
  dama_set_accessible_name(GTK_WIDGET(cell), label->str);
}

void dama_board_squares_update(DamaBoardWidget *self) {
  const DamaBoardState *view = self->view;
  for (size_t square = 0; square < DAMA_SQUARES; square++) {
    DamaSquareCell *cell = DAMA_SQUARE_CELL(self->squares[square]);
    const DamaBitboard bit = dama_bit(cell->square);
    const char *content = content_of(view, bit);
    const char *hint = hint_of(view, bit);
    const bool held = view->held == square;
    if (!cell->named || content != cell->content) {
      cell->content = content;
      name_cell(cell);
    }
    if (hint != cell->hint)
      gtk_accessible_update_property(GTK_ACCESSIBLE(cell), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                     hint ? _(hint) : "", -1);
    if (!cell->named || held != cell->held)
      gtk_accessible_update_state(GTK_ACCESSIBLE(cell), GTK_ACCESSIBLE_STATE_SELECTED, held, -1);
    cell->named = true;
    cell->held = held;
    cell->hint = hint;

    const bool inviting = (view->pickable | view->landings | view->ends) & bit;
    if (inviting != (gtk_widget_get_cursor(GTK_WIDGET(cell)) != NULL))
      gtk_widget_set_cursor_from_name(GTK_WIDGET(cell), inviting ? "pointer" : NULL);
  }
}

void dama_board_announce_travel(DamaBoardWidget *self) {
  const DamaTravel *travel = &self->view->travel;
  const DamaRoute *route = &travel->route;
  const int taken = dama_count(dama_route_taken(route, route->length));
  char name[DAMA_SQUARE_TEXT_SIZE];
  g_autoptr(GString) move = g_string_new(dama_square_format(route->from, name));
  for (uint8_t leg = 0; leg < route->length; leg++)
    g_string_append_printf(move, "%c%s", taken ? 'x' : '-',
                           dama_square_format(route->landings[leg], name));

  g_autoptr(GString) text = g_string_new(NULL);
  const DamaSide mover = travel->before.turn;
  if (self->view->names[mover])
    /* Translators: screen readers say this; a person's name, and a move such as e3-e4. */
    g_string_printf(text, _("%s plays %s."), self->view->names[mover], move->str);
  else
    /* Translators: screen readers say this and the next three; %s is a move, such as e3-e4. */
    g_string_printf(text, mover == DAMA_WHITE ? _("White plays %s.") : _("Black plays %s."),
                    move->str);
  if (taken > 0) {
    g_string_append_c(text, ' ');
    g_string_append_printf(
        text, ngettext("%d piece is captured.", "%d pieces are captured.", taken), taken);
  }
  if (dama_travel_crowns(travel))
    g_string_append_printf(text, " %s", _("The man becomes a king."));
  dama_announce(GTK_WIDGET(self), text->str);
}
