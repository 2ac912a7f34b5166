#include "ui/games/import-view.h"

#include "base/i18n.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/games/game-commands.h"

#define OFFER_KEY "dama-claim-offer"
#define VIEW_KEY "dama-import-view"
#define PROBLEM_KEY "dama-import-problem"
#define WAITING_KEY "dama-waiting-import"

enum { QUIET_GAMES = 200, PROBLEM_HEIGHT = 64, OFFER_SECONDS = 10, LONG_OFFER_SECONDS = 60 };

static const struct {
  const char *charset;
  const char *script;
} encodings[] = {
    {"Windows-1254", N_("Turkish")},
    {"CP857", N_("Turkish")},
    {"Windows-1256", N_("Arabic")},
    {"ISO-8859-6", N_("Arabic")},
    {"Windows-1253", N_("Greek")},
    {"ISO-8859-7", N_("Greek")},
    {"Windows-1252", N_("Western European")},
    {"Windows-1250", N_("Central European")},
    {"Windows-1251", N_("Cyrillic")},
};

/* It lives as long as its import. */
typedef struct {
  GtkWidget *window; /* weak */
  const DamaServices *services;
  DamaImport *import;
  AdwToast *toast;
  GtkProgressBar *bar;
  GtkDropDown *encoding;
  GtkWidget *dialog;                     /* of the report, while it shows */
  bool opened[DAMA_MAX_IMPORT_PROBLEMS]; /* on a board, to be mended */
} View;

static void view_free(void *data) {
  View *view = data;
  g_clear_weak_pointer(&view->window);
  g_clear_object(&view->toast);
  g_free(view);
}

static void show_games(GtkWidget *window) {
  gtk_widget_activate_action(window, "win.show-page", "s", "games");
}

static void on_progress(View *view) {
  const DamaImportReport *report = dama_import_get_report(view->import);
  /* A small import is over before its progress could be read. */
  if (!view->window ||
      (!view->toast && report->added + report->known + report->refused < QUIET_GAMES))
    return;
  if (!view->toast) {
    show_games(view->window);
    view->bar = dama_progress_title_new(_("Importing…"));
    view->toast =
        g_object_ref(dama_toast_with_widget(view->window, GTK_WIDGET(view->bar), _("_Cancel"), 0));
    g_signal_connect_object(view->toast, "button-clicked", G_CALLBACK(dama_import_cancel),
                            view->import, G_CONNECT_SWAPPED);
    dama_announce(view->window, _("Importing…"));
  }
  gtk_progress_bar_set_fraction(view->bar, report->progress);
}

static GtkWidget *wrapping_label(const char *text, const char *css_class) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 40, NULL);
  gtk_widget_add_css_class(label, css_class);
  return label;
}

static char *place_of(const DamaImportProblem *problem) {
  if (problem->game == 0)
    return g_strdup(problem->file);
  g_autofree char *place = g_strdup_printf(_("Game %u, line %u"), problem->game, problem->line);
  return problem->file ? g_strconcat(problem->file, " · ", place, NULL) : g_steal_pointer(&place);
}

static const DamaImportProblem *problem_at(const View *view, uint32_t index) {
  return &g_array_index(dama_import_get_report(view->import)->problems, DamaImportProblem, index);
}

static void present_report(View *view);

/* Whoever has mended one of a file's games and goes back finds the others waiting. */
static void on_side_changed(GtkWidget *window, GParamSpec *spec, DamaSession *session) {
  if (dama_session_get_side(session) || !gtk_widget_get_mapped(window))
    return;
  g_signal_handlers_disconnect_by_func(session, on_side_changed, window);
  g_autoptr(GObject) import = g_object_steal_data(G_OBJECT(window), WAITING_KEY);
  if (import)
    present_report(g_object_get_data(import, VIEW_KEY));
}

static void report_again_later(View *view) {
  DamaSession *session = view->services->session;
  bool more = false;
  for (uint32_t i = 0; i < dama_import_get_report(view->import)->problems->len; i++)
    more |= problem_at(view, i)->salvaged && !view->opened[i];
  if (!more)
    return;
  g_object_set_data_full(G_OBJECT(view->window), WAITING_KEY, g_object_ref(view->import),
                         g_object_unref);
  g_signal_connect_object(session, "notify::side", G_CALLBACK(on_side_changed), view->window,
                          G_CONNECT_SWAPPED);
}

static void on_salvage_stored(View *view) {
  const DamaImportReport *report = dama_import_get_report(view->import);
  if (!view->window || !gtk_widget_get_realized(view->window))
    return;
  if (report->first_game)
    dama_games_open(view->services, report->first_game);
  else
    present_report(view);
}

static View *view_new(GtkWidget *window, const DamaServices *services, DamaImport *import) {
  View *view = g_new0(View, 1);
  g_set_weak_pointer(&view->window, window);
  view->services = services;
  view->import = import;
  g_object_set_data_full(G_OBJECT(import), VIEW_KEY, view, view_free);
  g_signal_connect_object(window, "unrealize", G_CALLBACK(dama_import_cancel), import,
                          G_CONNECT_SWAPPED);
  return view;
}

static void open_problem(View *view, uint32_t index) {
  g_autoptr(DamaImport) import = dama_import_salvaged(view->import, problem_at(view, index));
  g_signal_connect_swapped(import, "finished", G_CALLBACK(on_salvage_stored),
                           view_new(view->window, view->services, import));
  view->opened[index] = true;
  report_again_later(view);
}

static void on_open_clicked(GObject *button, View *view) {
  open_problem(view, GPOINTER_TO_UINT(g_object_get_data(button, PROBLEM_KEY)));
  dama_dialog_close(view->dialog);
}

static GtkWidget *problem_row_new(View *view, uint32_t index) {
  const DamaImportProblem *problem = problem_at(view, index);
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  g_autofree char *place = place_of(problem);
  if (place)
    gtk_box_append(GTK_BOX(row), wrapping_label(place, "caption-heading"));
  gtk_box_append(GTK_BOX(row), wrapping_label(problem->cause, "body"));
  if (view->opened[index]) {
    gtk_box_append(GTK_BOX(row), wrapping_label(_("Now in the library"), "dim-label"));
  } else if (problem->salvaged) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("Open and Correct"), "halign",
                                     GTK_ALIGN_START, "margin-top", 3, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   place, -1);
    g_object_set_data(G_OBJECT(button), PROBLEM_KEY, GUINT_TO_POINTER(index));
    g_signal_connect(button, "clicked", G_CALLBACK(on_open_clicked), view);
    gtk_box_append(GTK_BOX(row), button);
  }
  return row;
}

static GtkWidget *problem_list_new(View *view) {
  const DamaImportReport *report = dama_import_get_report(view->import);
  GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 9);
  gtk_widget_add_css_class(list, "game-notes");
  for (uint32_t i = 0; i < report->problems->len; i++)
    gtk_box_append(GTK_BOX(list), problem_row_new(view, i));
  const uint32_t rest = report->refused - report->problems->len;
  if (rest > 0) {
    g_autofree char *text = g_strdup_printf(ngettext("And %u more", "And %u more", rest), rest);
    gtk_box_append(GTK_BOX(list), wrapping_label(text, "dim-label"));
  }
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                   "min-content-height", MIN((int)report->problems->len + 1, 4) * PROBLEM_HEIGHT,
                   "focusable", TRUE, NULL);
  gtk_widget_add_css_class(scroller, "card");
  dama_set_accessible_name(scroller, _("Refused Games"));
  return scroller;
}

static GtkDropDown *encoding_choice_new(const char *current) {
  GtkStringList *names = gtk_string_list_new(NULL);
  uint32_t selected = 0;
  for (uint32_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
    gtk_string_list_take(names,
                         g_strdup_printf("%s (%s)", _(encodings[i].script), encodings[i].charset));
    if (g_str_equal(current, encodings[i].charset))
      selected = i;
  }
  GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), selected);
  dama_set_accessible_name(choice, _("Encoding"));
  return GTK_DROP_DOWN(choice);
}

/* A family's games go back to the profiles that played them, and one person's to the one in use. */
static void claim(DamaImport *import) {
  const View *view = g_object_get_data(G_OBJECT(import), VIEW_KEY);
  const DamaImportReport *report = dama_import_get_report(import);
  const bool as_played = report->shared && report->claimable->len > 1;
  dama_games_claim(view->window, view->services, report->claimable,
                   as_played ? 0 : dama_profiles_get_id(view->services->profiles));
}

static const char *claim_label(const DamaImportReport *report) {
  return report->claimable->len == 1 ? _("This Is _My Game") : _("These Are _My Games");
}

static char *claim_note(const DamaImportReport *report) {
  const uint32_t games = report->claimable->len;
  return g_strdup_printf(
      ngettext("%u game counts as someone else’s", "%u games count as someone else’s", games),
      games);
}

static void release_import(void *import, GClosure *closure) {
  g_object_unref(import);
}

static GtkWidget *toast_line_new(const char *text, const char *css_class) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                      PANGO_ELLIPSIZE_END, "css-classes", (const char *[]){css_class, NULL}, NULL);
}

/* Whoever has just moved to a new machine must not miss it, so for several games it stays longer.
 */
static void offer_claim(View *view, const char *counts) {
  const DamaImportReport *report = dama_import_get_report(view->import);
  g_autofree char *note = claim_note(report);
  GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                  GTK_ALIGN_CENTER, NULL);
  gtk_box_append(GTK_BOX(lines), toast_line_new(counts, "heading"));
  gtk_box_append(GTK_BOX(lines), toast_line_new(note, "caption"));
  AdwToast *toast =
      dama_toast_with_widget(view->window, lines, claim_label(report),
                             report->claimable->len > 1 ? LONG_OFFER_SECONDS : OFFER_SECONDS);
  g_signal_connect_data(toast, "button-clicked", G_CALLBACK(claim), g_object_ref(view->import),
                        release_import, G_CONNECT_SWAPPED);
  dama_toast_keep(view->window, OFFER_KEY, toast);
  g_autofree char *spoken = g_strjoin(". ", counts, note, NULL);
  dama_announce(view->window, spoken);
}

static void on_report_answered(GtkWidget *window, const char *response, void *import) {
  const View *view = g_object_get_data(import, VIEW_KEY);
  if (g_str_equal(response, "claim"))
    claim(import);
  if (!g_str_equal(response, "again"))
    return;
  const char *charset = encodings[gtk_drop_down_get_selected(view->encoding)].charset;
  dama_import_show(window, view->services, dama_import_again(import, charset));
}

static char *counts_of(const DamaImportReport *report) {
  return g_strdup_printf(_("%u added, %u already there, %u refused"), report->added, report->known,
                         report->refused);
}

static void present_report(View *view) {
  const DamaImportReport *report = dama_import_get_report(view->import);
  g_autofree char *counts = counts_of(report);
  const bool nothing = report->added + report->known == 0;
  GtkWidget *extra = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
  DamaAlert alert = {.heading =
                         nothing || report->failure ? _("Could Not Import") : _("Import Finished"),
                     .body = counts,
                     .extra = extra,
                     .responses = {{"close", _("_Close")}}};
  if (report->failure)
    gtk_box_append(GTK_BOX(extra), wrapping_label(report->failure, "error"));
  if (report->refused > 0)
    gtk_box_append(GTK_BOX(extra), problem_list_new(view));
  if (report->guessed_encoding) {
    g_autofree char *notice = g_strdup_printf(
        _("The text is not Unicode, and was read as %s. If names look wrong, choose another "
          "encoding."),
        report->guessed_encoding);
    view->encoding = encoding_choice_new(report->guessed_encoding);
    gtk_box_append(GTK_BOX(extra), wrapping_label(notice, "body"));
    gtk_box_append(GTK_BOX(extra), GTK_WIDGET(view->encoding));
    alert.responses[1] = (DamaResponse){"again", _("Import _Again")};
  }
  if (report->claimable->len > 0) {
    g_autofree char *note = claim_note(report);
    gtk_box_append(GTK_BOX(extra), wrapping_label(note, "body"));
    alert.responses[report->guessed_encoding ? 2 : 1] =
        (DamaResponse){"claim", claim_label(report)};
  }
  view->dialog = dama_alert_present(view->window, &alert, on_report_answered,
                                    g_object_ref(view->import), g_object_unref);
}

static void on_finished(View *view) {
  if (!view->window || !gtk_widget_get_realized(view->window))
    return;
  /* "This Is My Game" would now seem to speak of the new one. */
  dama_toast_withdraw(view->window, OFFER_KEY);
  if (view->toast)
    adw_toast_dismiss(view->toast);
  const DamaImportReport *report = dama_import_get_report(view->import);
  const uint32_t good = report->added + report->known;
  /* After a long import the user may be in the middle of a game. */
  if (good == 1 && !view->toast)
    dama_games_open(view->services, report->first_game);
  else if (good > 1 && !view->toast)
    show_games(view->window);

  g_autofree char *counts = counts_of(report);
  g_autofree char *added =
      g_strdup_printf(ngettext("%u game added", "%u games added", report->added), report->added);
  g_autofree char *collected = g_strdup_printf(
      ngettext("%u game put in the collection", "%u games put in the collection", good), good);
  if (good == 0 && report->refused == 1 && problem_at(view, 0)->salvaged &&
      !report->guessed_encoding)
    open_problem(view, 0);
  else if (report->refused > 0 || report->failure || report->guessed_encoding)
    present_report(view);
  else if (report->claimable->len > 0)
    offer_claim(view, report->known > 0 ? counts : added);
  else if (report->collection && good > 0)
    dama_toast(view->window, collected);
  else if (good == 1 && report->known == 1)
    dama_toast(view->window, _("This game is already in the library"));
  else
    dama_toast(view->window, report->known > 0 ? counts : added);
}

void dama_import_show(GtkWidget *window, const DamaServices *services, DamaImport *import) {
  View *view = view_new(window, services, import);
  g_signal_connect_swapped(import, "progress", G_CALLBACK(on_progress), view);
  g_signal_connect_swapped(import, "finished", G_CALLBACK(on_finished), view);
  g_object_unref(import);
}
