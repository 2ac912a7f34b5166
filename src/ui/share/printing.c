#include "ui/share/printing.h"

#include "base/i18n.h"
#include "learn/worksheet.h"
#include "record/export-names.h"
#include "record/pdn.h"
#include "render/print.h"
#include "session/review/export.h"
#include "ui/common/figures.h"
#include "ui/compat/compat.h"
#include "ui/games/game-commands.h"
#include "ui/share/job.h"

#include <glib/gstdio.h>

typedef struct Document Document;
struct Document {
  bool (*fill)(const Document *self, DamaPages *pages, GError **error);
  char *name;
  DamaPaper paper;
  GPtrArray *pages; /* once they are laid out for a printer */

  /* One game */
  DamaRecord *record;
  DamaSide bottom;
  /* Stored games, which come by way of a file so that any number takes little memory */
  DamaLibrary *library;
  GArray *ids;
  char *export;
  /* A worksheet, of the user's own puzzles or of shipped ones */
  DamaPuzzleSet *set;
  GtkDropDown *difficulty_choice;
  GtkSpinButton *count_choice;
  int32_t rating;
  uint32_t count;
};

static Document *document_new(Document document) {
  GtkPaperSize *paper = gtk_paper_size_new(NULL);
  document.paper = (DamaPaper){gtk_paper_size_get_width(paper, GTK_UNIT_POINTS),
                               gtk_paper_size_get_height(paper, GTK_UNIT_POINTS)};
  gtk_paper_size_free(paper);
  return g_rc_box_dup(sizeof document, &document);
}

static void document_clear(void *data) {
  Document *self = data;
  if (self->export)
    g_unlink(self->export);
  g_free(self->export);
  g_free(self->name);
  g_clear_pointer(&self->pages, g_ptr_array_unref);
  g_clear_pointer(&self->record, dama_record_free);
  g_clear_pointer(&self->set, dama_puzzle_set_free);
  g_clear_pointer(&self->ids, g_array_unref);
}

static void document_release(void *self) {
  g_rc_box_release_full(self, document_clear);
}

/* The pages */

static bool lay_out(void *subject, const char *path, const DamaWatch *watch, GError **error) {
  Document *self = subject;
  g_autoptr(DamaPages) pages = path ? dama_pages_new_pdf(path, self->paper, watch, error)
                                    : dama_pages_new_kept(self->paper, watch);
  if (!pages || !self->fill(self, pages, error) || !dama_pages_finish(pages, error))
    return false;
  self->pages = path ? NULL : dama_pages_get_kept(pages);
  return true;
}

static bool fill_game(const Document *self, DamaPages *pages, GError **error) {
  dama_print_game(pages, self->record, self->bottom);
  return true;
}

static bool fill_games(const Document *self, DamaPages *pages, GError **error) {
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_open(self->export, NULL, error);
  if (!reader)
    return false;
  for (guint done = 0; dama_pages_go_on(pages); done++) {
    g_autoptr(DamaRecord) record = NULL;
    if (!dama_pdn_reader_next(reader, &record, error))
      break;
    if (!record)
      return false;
    dama_record_drop_export_names(record);
    dama_pages_set_progress(pages, (double)done / self->ids->len);
    dama_print_game(pages, record, DAMA_WHITE);
  }
  return true;
}

static bool fill_worksheet(const Document *self, DamaPages *pages, GError **error) {
  g_autoptr(GRand) rand = g_rand_new();
  g_autoptr(GPtrArray) puzzles = dama_worksheet_choose(self->rating, self->count, rand);
  dama_print_worksheet(pages, puzzles, NULL);
  return true;
}

static bool fill_set(const Document *self, DamaPages *pages, GError **error) {
  g_autoptr(GPtrArray) puzzles = dama_puzzle_set_read_all(self->set);
  dama_print_worksheet(pages, puzzles, self->set->name);
  return true;
}

static bool fill_score_sheet(const Document *self, DamaPages *pages, GError **error) {
  dama_print_score_sheet(pages);
  return true;
}

static void on_exported(GObject *library, GAsyncResult *result, void *job) {
  GError *error = NULL;
  uint32_t reviewed = 0;
  dama_export_reviewed_finish(DAMA_LIBRARY(library), result, &reviewed, &error);
  dama_share_job_proceed(job, error);
}

static void export_games(DamaShareJob *job, void *subject) {
  Document *self = subject;
  GError *error = NULL;
  const int fd = g_file_open_tmp("dama-XXXXXX.pdn", &self->export, &error);
  if (fd < 0 || !g_close(fd, &error))
    dama_share_job_proceed(job, error);
  else
    dama_export_reviewed_async(self->library, self->ids, self->export, on_exported, job);
}

/* The printer */

/* The user may choose other paper than the pages were laid out for. */
static void draw_page(GtkPrintOperation *operation, GtkPrintContext *context, int page,
                      const Document *self) {
  cairo_t *cr = gtk_print_context_get_cairo_context(context);
  const double width = gtk_print_context_get_width(context);
  const double scale =
      MIN(width / self->paper.width, gtk_print_context_get_height(context) / self->paper.height);
  cairo_translate(cr, (width - scale * self->paper.width) / 2, 0);
  cairo_scale(cr, scale, scale);
  cairo_set_source_surface(cr, self->pages->pdata[page], 0, 0);
  cairo_paint(cr);
}

static void on_printed(GtkWidget *window, GtkPrintOperationResult result,
                       GtkPrintOperation *operation) {
  g_autoptr(GError) error = NULL;
  if (result == GTK_PRINT_OPERATION_RESULT_ERROR)
    gtk_print_operation_get_error(operation, &error);
  dama_report_failure(window, _("Could Not Print"), error);
}

static void print(GtkWidget *window, void *subject) {
  Document *self = subject;
  g_autoptr(GtkPrintOperation) operation =
      g_object_new(GTK_TYPE_PRINT_OPERATION, "job-name", self->name, "n-pages",
                   (int)self->pages->len, "unit", GTK_UNIT_POINTS, "use-full-page", TRUE,
                   "embed-page-setup", TRUE, "allow-async", TRUE, "show-progress", TRUE, NULL);
  g_object_set_data_full(G_OBJECT(operation), "document", g_rc_box_acquire(self), document_release);
  g_signal_connect(operation, "draw-page", G_CALLBACK(draw_page), self);
  g_signal_connect_object(operation, "done", G_CALLBACK(on_printed), window, G_CONNECT_SWAPPED);
  gtk_print_operation_run(operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, GTK_WINDOW(window),
                          NULL);
}

/* The question */

static const struct {
  const char *name;
  int32_t rating;
} difficulties[] = {
    {NC_("puzzles", "Easy"), 800},
    {NC_("puzzles", "Medium"), 1400},
    {NC_("puzzles", "Hard"), 2000},
};

static void on_answered(GtkWidget *window, const char *response, void *data) {
  Document *self = data;
  if (g_str_equal(response, "cancel"))
    return;
  if (self->count_choice) {
    gtk_spin_button_update(self->count_choice);
    self->count = (uint32_t)gtk_spin_button_get_value_as_int(self->count_choice);
    self->rating = difficulties[gtk_drop_down_get_selected(self->difficulty_choice)].rating;
  }
  const bool printing = g_str_equal(response, "print");
  const DamaShareTask task = {.work = lay_out,
                              .done = printing ? print : NULL,
                              .prepare = self->ids ? export_games : NULL,
                              .subject = g_rc_box_acquire(self),
                              .free_subject = document_release,
                              .success = _("PDF saved"),
                              .failure =
                                  printing ? _("Could Not Print") : _("Could Not Save the File"),
                              .doing = printing ? _("Preparing the pages…") : NULL};
  if (printing)
    dama_share_run(window, &task, NULL);
  else
    dama_share_save(window, &task, _("Save as PDF"), self->name, "pdf");
}

static void ask(GtkWidget *window, Document document, const char *body, GtkWidget *extra,
                const char *heading) {
  const DamaAlert alert = {heading,
                           body,
                           extra,
                           {{"cancel", _("_Cancel")},
                            {"pdf", _("_Save as PDF…")},
                            {"print", _("_Print…"), ADW_RESPONSE_SUGGESTED}}};
  dama_alert_present(window, &alert, on_answered, document_new(document), document_release);
}

void dama_share_print_game(GtkWidget *window, DamaRecord *record, DamaSide bottom,
                           const char *name) {
  ask(window, (Document){fill_game, g_strdup(name), .record = record, .bottom = bottom},
      _("Moves and notes, with diagrams at the key moments"), NULL, _("Game"));
}

void dama_share_print_games(GtkWidget *window, DamaLibrary *library, GArray *ids) {
  g_autofree char *heading = dama_games_text(ids->len);
  ask(window, (Document){fill_games, g_strdup(_("Games")), .library = library, .ids = ids},
      _("Moves and notes, with diagrams at the key moments"), NULL, heading);
}

void dama_share_print_puzzles(GtkWidget *window, const DamaPuzzleSet *set) {
  ask(window, (Document){fill_set, g_strdup(set->name), .set = dama_puzzle_set_copy(set)},
      _("Puzzles to solve on paper, with the solutions on a last page"), NULL, _("Worksheet"));
}

void dama_share_print_score_sheet(GtkWidget *window) {
  ask(window, (Document){fill_score_sheet, g_strdup(_("Score Sheet"))},
      _("A blank page for writing down a game"), NULL, _("Score Sheet"));
}

static void add_choice(GtkGrid *grid, int row, const char *name, GtkWidget *choice) {
  gtk_grid_attach(grid,
                  g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                               "wrap", TRUE, NULL),
                  0, row, 1, 1);
  gtk_grid_attach(grid, choice, 1, row, 1, 1);
  dama_set_accessible_name(choice, name);
}

void dama_share_print_worksheet(GtkWidget *window) {
  enum { A_PAGE = 6, USUAL_COUNT = 2 * A_PAGE };
  GtkStringList *names = gtk_string_list_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(difficulties); i++)
    gtk_string_list_append(names, g_dpgettext2(NULL, "puzzles", difficulties[i].name));
  GtkWidget *difficulty = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
  GtkWidget *count = gtk_spin_button_new_with_range(A_PAGE, DAMA_MAX_WORKSHEET_PUZZLES, A_PAGE);
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(count), USUAL_COUNT);
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 9, "column-spacing", 12, NULL);
  add_choice(grid, 0, C_("puzzles", "Difficulty"), difficulty);
  add_choice(grid, 1, _("Number of puzzles"), count);
  ask(window,
      (Document){fill_worksheet, g_strdup(_("Worksheet")),
                 .difficulty_choice = GTK_DROP_DOWN(difficulty),
                 .count_choice = GTK_SPIN_BUTTON(count)},
      _("Puzzles to solve on paper, with the solutions on a last page"), GTK_WIDGET(grid),
      _("Worksheet"));
}
