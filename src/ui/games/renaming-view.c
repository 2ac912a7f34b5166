#include "ui/games/renaming-view.h"

#include "base/i18n.h"
#include "session/library/renaming.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/games/collection-commands.h"
#include "ui/games/name-dialog.h"

#define PROGRESS_KEY "dama-renaming-progress"
#define BAR_KEY "dama-renaming-bar"
#define RENAMING_KEY "dama-renaming"

/* Fewer are done before their progress could be read. */
enum { QUIET_GAMES = 400 };

static void on_progress(DamaRenaming *renaming, GtkWidget *window) {
  const DamaRenamingReport *report = dama_renaming_get_report(renaming);
  if (report->games <= QUIET_GAMES || !gtk_widget_get_realized(window))
    return;
  GtkProgressBar *bar = g_object_get_data(G_OBJECT(renaming), BAR_KEY);
  if (!bar) {
    dama_undo_withdraw(window);
    bar = g_object_ref_sink(dama_progress_title_new(_("Renaming…")));
    g_object_set_data_full(G_OBJECT(renaming), BAR_KEY, bar, g_object_unref);
    AdwToast *toast = dama_toast_with_widget(window, GTK_WIDGET(bar), _("_Cancel"), 0);
    dama_toast_keep(renaming, PROGRESS_KEY, toast);
    g_signal_connect_object(toast, "button-clicked", G_CALLBACK(dama_renaming_cancel), renaming,
                            G_CONNECT_SWAPPED);
    dama_announce(window, _("Renaming…"));
  }
  gtk_progress_bar_set_fraction(bar, (double)report->seen / report->games);
}

static void show(GtkWidget *window, DamaRenaming *renaming, GCallback finished) {
  g_signal_connect_object(renaming, "progress", G_CALLBACK(on_progress), window, 0);
  g_signal_connect_object(renaming, "finished", finished, window, 0);
  g_object_unref(renaming);
}

/* Returns whether there is a window left to tell. */
static bool conclude(DamaRenaming *renaming, GtkWidget *window) {
  const char *failure = dama_renaming_get_report(renaming)->failure;
  if (!gtk_widget_get_realized(window))
    return false;
  dama_toast_withdraw(renaming, PROGRESS_KEY);
  if (failure)
    dama_alert_present(window, &(DamaAlert){_("Could Not Change the Library"), failure}, NULL, NULL,
                       NULL);
  return true;
}

static void on_undone(DamaRenaming *renaming, GtkWidget *window) {
  const uint32_t games = dama_renaming_get_report(renaming)->renamed;
  g_autofree char *text = g_strdup_printf(
      ngettext("The old name is back in %u game", "The old name is back in %u games", games),
      games);
  if (conclude(renaming, window) && games > 0)
    dama_toast(window, text);
}

static void undo(AdwToast *toast, GtkWidget *window) {
  show(window, dama_renaming_undo(g_object_get_data(G_OBJECT(toast), RENAMING_KEY)),
       G_CALLBACK(on_undone));
}

static void on_renamed(DamaRenaming *renaming, GtkWidget *window) {
  const uint32_t games = dama_renaming_get_report(renaming)->renamed;
  if (!conclude(renaming, window) || games == 0)
    return;
  g_autofree char *text = g_strdup_printf(
      ngettext("Player renamed in %u game", "Player renamed in %u games", games), games);
  AdwToast *toast = dama_undo_offer(window, text);
  g_object_set_data_full(G_OBJECT(toast), RENAMING_KEY, g_object_ref(renaming), g_object_unref);
  g_signal_connect(toast, "button-clicked", G_CALLBACK(undo), window);
}

typedef struct {
  DamaLibrary *library;
  DamaCollection collection;
  GArray *players;
  const DamaPlayerName *player; /* one of those */
} Question;

static void question_free(void *data) {
  g_autofree Question *question = data;
  g_array_unref(question->players);
}

static bool judge(const char *name, char **note, void *data) {
  const Question *question = data;
  const uint32_t games = question->player->games;
  GString *text = g_string_new(NULL);
  if (question->collection.id)
    g_string_printf(text,
                    ngettext("This changes %u game, in this collection.",
                             "This changes %u games, all in this collection.", games),
                    games);
  else
    g_string_printf(text,
                    ngettext("This changes %u game in the library.",
                             "This changes %u games in the library.", games),
                    games);
  for (uint32_t i = 0; i < question->players->len; i++) {
    const DamaPlayerName *other = &g_array_index(question->players, DamaPlayerName, i);
    if (other == question->player || !g_str_equal(other->name, name))
      continue;
    g_autofree char *merging =
        dama_text_with_name(_("“%s” is there already, so the two become one player."), name);
    g_string_append_printf(text, " %s", merging);
  }
  *note = g_string_free(text, FALSE);
  g_autofree char *key = dama_name_key(name);
  return *key && !g_str_equal(name, question->player->name);
}

static void begin(GtkWidget *window, const char *name, void *data) {
  const Question *question = data;
  show(window,
       dama_renaming_new(question->library, question->collection.id, question->player->name, name),
       G_CALLBACK(on_renamed));
}

void dama_renaming_ask(GtkWidget *window, DamaLibrary *library, const DamaCollection *collection,
                       GArray *players, uint32_t index) {
  const Question question = {library, *collection, g_array_ref(players),
                             &g_array_index(players, DamaPlayerName, index)};
  g_autofree char *field = dama_text_with_name(_("New name for %s"), question.player->name);
  const DamaNameQuestion dialog = {_("Rename a Player"),  field, _("_Rename"),
                                   question.player->name, judge, begin};
  dama_name_dialog_present(window, &dialog, g_memdup2(&question, sizeof question), question_free);
}
