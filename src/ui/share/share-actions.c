#include "ui/share/share-actions.h"

#include "base/i18n.h"
#include "render/animation.h"
#include "render/web-page.h"
#include "render/wording.h"
#include "ui/board/overlays.h"
#include "ui/board/scene.h"
#include "ui/board/theme.h"
#include "ui/common/toast.h"
#include "ui/games/game-commands.h"
#include "ui/share/job.h"
#include "ui/share/printing.h"
#include "ui/share/puzzle-commands.h"

/* Each action takes its copy at once: the computer may move while a file is being chosen. */
typedef struct {
  GtkWidget *window;
  const DamaServices *services;
} Sharer;

static DamaDesk *front(const Sharer *self) {
  return dama_session_get_front(self->services->session);
}

static const DamaRecord *record_in_view(const Sharer *self) {
  return dama_game_get_record(dama_desk_get_game(front(self)));
}

static DamaSide bottom(const Sharer *self) {
  return dama_board_model_get_bottom(dama_desk_get_board(front(self)));
}

/* With the review's marks, sentences and lines, if it has been reviewed. */
static DamaRecord *annotated_record_new(const Sharer *self) {
  return dama_guide_dup_annotated(dama_desk_get_guide(front(self)));
}

static char *file_name_new(const Sharer *self) {
  enum { MOST_CHARACTERS = 24 };
  g_autofree char *white = dama_wording_player(record_in_view(self), DAMA_WHITE);
  g_autofree char *black = dama_wording_player(record_in_view(self), DAMA_BLACK);
  for (size_t i = 0; i < 2; i++) {
    char *name = i == 0 ? white : black;
    *g_utf8_offset_to_pointer(name, MIN(g_utf8_strlen(name, -1), MOST_CHARACTERS)) = '\0';
  }
  return g_strconcat(white, " - ", black, NULL);
}

/* Text */

static void on_copy_game(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  dama_copy_record(self->window, record_in_view(self));
}

static void on_copy_position(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  char fen[DAMA_FEN_SIZE];
  gdk_clipboard_set_text(gtk_widget_get_clipboard(self->window),
                         dama_fen_format(&dama_desk_get_shown(front(self))->position, fen));
  dama_toast(self->window, _("Position copied"));
}

/* Pictures */

static DamaCard *card_new(const Sharer *self) {
  const DamaNode *shown = dama_desk_get_shown(front(self));
  const DamaBoardState *view = dama_board_model_get_state(dama_desk_get_board(front(self)));
  const DamaLook look = dama_look_chosen(self->services->settings);
  /* The board can show a half-entered move or a retry, which the caption would not fit. */
  const DamaPicture picture = dama_position_equal(&view->position, &shown->position)
                                  ? dama_board_picture(view)
                                  : dama_picture_of_node(shown, view->bottom);
  return dama_card_new(record_in_view(self), shown, picture, &look, DAMA_CARD_SIZE);
}

static void on_copy_picture(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  g_autoptr(DamaCard) card = card_new(self);
  cairo_t *cr = dama_canvas_new(card->size, 1);
  dama_card_draw(card, cr);
  g_autoptr(GdkTexture) texture = dama_canvas_finish(cr);
  gdk_clipboard_set_texture(gtk_widget_get_clipboard(self->window), texture);
  dama_toast(self->window, _("Picture copied"));
}

static bool write_picture(void *card, const char *path, const DamaWatch *watch, GError **error) {
  g_autofree char *lower = g_ascii_strdown(path, -1);
  return (g_str_has_suffix(lower, ".svg") ? dama_card_save_svg : dama_card_save_png)(card, path,
                                                                                     error);
}

static bool write_drawing(void *card, const char *path, const DamaWatch *watch, GError **error) {
  g_autofree char *lower = g_ascii_strdown(path, -1);
  return (g_str_has_suffix(lower, ".png") ? dama_card_save_png : dama_card_save_svg)(card, path,
                                                                                     error);
}

static void on_save_picture(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  const bool svg = g_str_equal(g_action_get_name(G_ACTION(action)), "save-svg");
  const DamaShareTask task = {svg ? write_drawing : write_picture, .subject = card_new(self),
                              .free_subject = (GDestroyNotify)dama_card_free,
                              .success = _("Image saved"),
                              .failure = _("Could Not Save the Image")};
  dama_share_save(self->window, &task, _("Save Picture"), _("Board"), svg ? "svg" : "png");
}

/* Animations */

static bool write_animation(void *animation, const char *path, const DamaWatch *watch,
                            GError **error) {
  return dama_animation_save(animation, path, watch, error);
}

static void save_animation(const Sharer *self, DamaSpan span) {
  const DamaLook look = dama_look_chosen(self->services->settings);
  g_autoptr(GError) error = NULL;
  const DamaShareTask task = {
      write_animation,
      .subject = dama_animation_new(record_in_view(self), span, bottom(self), &look,
                                    DAMA_ANIMATION_SIZE, &error),
      .free_subject = (GDestroyNotify)dama_animation_free, .success = _("Animation saved"),
      .failure = _("Could Not Save the File")};
  g_autofree char *name = file_name_new(self);
  if (!dama_report_failure(self->window, task.failure, error))
    dama_share_save(self->window, &task, _("Save Animation"), name, "gif");
}

static void on_save_animation(GSimpleAction *action, GVariant *parameter, void *self) {
  const DamaRecord *record = record_in_view(self);
  save_animation(self, (DamaSpan){dama_record_root(record), dama_record_last(record)});
}

static void on_save_combination(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  DamaSpan span;
  if (dama_span_combination(dama_desk_get_shown(front(self)), &span))
    save_animation(self, span);
  else
    dama_toast(self->window, _("Go to a move of the combination first"));
}

/* Pages */

typedef struct {
  DamaRecord *record;
  DamaSide bottom;
  DamaLook look;
} WebPage;

static void web_page_free(void *data) {
  WebPage *page = data;
  dama_record_free(page->record);
  g_free(page);
}

static bool write_web_page(void *data, const char *path, const DamaWatch *watch, GError **error) {
  const WebPage *page = data;
  return dama_web_page_save(page->record, page->bottom, &page->look, path, error);
}

static void on_save_web_page(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  const WebPage page = {annotated_record_new(self), bottom(self),
                        dama_look_chosen(self->services->settings)};
  const DamaShareTask task = {write_web_page, .subject = g_memdup2(&page, sizeof page),
                              .free_subject = web_page_free, .success = _("Web page saved"),
                              .failure = _("Could Not Save the File")};
  g_autofree char *name = file_name_new(self);
  dama_share_save(self->window, &task, _("Save Web Page"), name, "html");
}

static void on_print_game(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  g_autofree char *name = file_name_new(self);
  dama_share_print_game(self->window, annotated_record_new(self), bottom(self), name);
}

static void on_print_games(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  gsize count = 0;
  const int64_t *ids = g_variant_get_fixed_array(parameter, &count, sizeof *ids);
  if (count > 0)
    dama_share_print_games(self->window, self->services->library,
                           g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *ids), ids, count));
}

static void on_print_worksheet(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  dama_share_print_worksheet(self->window);
}

static void on_print_score_sheet(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  dama_share_print_score_sheet(self->window);
}

/* The user's own puzzles */

static void on_import_puzzles(GSimpleAction *action, GVariant *parameter, void *data) {
  const Sharer *self = data;
  dama_shelf_load(self->services->shelf);
  dama_share_import_puzzles(self->window, self->services->shelf);
}

static void on_export_puzzles(GSimpleAction *action, GVariant *id, void *data) {
  const Sharer *self = data;
  const DamaPuzzleSet *set = dama_shelf_find(self->services->shelf, g_variant_get_int64(id));
  if (set)
    dama_share_export_puzzles(self->window, set);
}

static void on_print_puzzles(GSimpleAction *action, GVariant *id, void *data) {
  const Sharer *self = data;
  const DamaPuzzleSet *set = dama_shelf_find(self->services->shelf, g_variant_get_int64(id));
  if (set)
    dama_share_print_puzzles(self->window, set);
}

static void on_rename_puzzles(GSimpleAction *action, GVariant *id, void *data) {
  const Sharer *self = data;
  const DamaPuzzleSet *set = dama_shelf_find(self->services->shelf, g_variant_get_int64(id));
  if (set)
    dama_share_rename_puzzles(self->window, self->services->shelf, set);
}

void dama_share_actions_install(GtkApplicationWindow *window, const DamaServices *services) {
  static const GActionEntry entries[] = {
      {"copy-game", on_copy_game},
      {"copy-position", on_copy_position},
      {"copy-picture", on_copy_picture},
      {"save-image", on_save_picture},
      {"save-svg", on_save_picture},
      {"save-animation", on_save_animation},
      {"save-combination", on_save_combination},
      {"save-web-page", on_save_web_page},
      {"print-game", on_print_game},
      {"print-games", on_print_games, "ax"},
      {"print-worksheet", on_print_worksheet},
      {"print-score-sheet", on_print_score_sheet},
      {"import-puzzles", on_import_puzzles},
      {"export-puzzles", on_export_puzzles, "x"},
      {"rename-puzzles", on_rename_puzzles, "x"},
      {"print-puzzles", on_print_puzzles, "x"},
  };
  Sharer *self = g_new(Sharer, 1);
  *self = (Sharer){GTK_WIDGET(window), services};
  g_object_set_data_full(G_OBJECT(window), "dama-sharer", self, g_free);
  g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), self);
}

void dama_share_menu_append(GMenu *menu) {
  static const char *const sections[][6][2] = {
      {{N_("Copy _Picture"), "win.copy-picture"},
       {N_("Copy _Game"), "win.copy-game"},
       {N_("_Copy Position"), "win.copy-position"}},
      {{N_("_Save Picture…"), "win.save-image"},
       {N_("Save Picture as SVG…"), "win.save-svg"},
       {N_("Save Game as GIF…"), "win.save-animation"},
       {N_("Save Combination as GIF…"), "win.save-combination"},
       {N_("Save Game as Web Page…"), "win.save-web-page"},
       {N_("Export With Re_view…"), "win.export-review"}},
      {{N_("Print or Save as PDF…"), "win.print-game"},
       {N_("Blank Score Sheet…"), "win.print-score-sheet"}},
  };
  g_autoptr(GMenu) share = g_menu_new();
  for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
    g_autoptr(GMenu) section = g_menu_new();
    for (size_t j = 0; j < G_N_ELEMENTS(sections[i]) && sections[i][j][0]; j++)
      g_menu_append(section, _(sections[i][j][0]), sections[i][j][1]);
    g_menu_append_section(share, NULL, G_MENU_MODEL(section));
  }
  g_autoptr(GMenu) section = g_menu_new();
  /* Translators: a menu of ways to copy, save and print a game. */
  g_menu_append_submenu(section, _("_Share"), G_MENU_MODEL(share));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}
