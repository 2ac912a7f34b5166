#include "ui/share/puzzle-commands.h"

#include "base/i18n.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/games/game-commands.h"
#include "ui/games/name-dialog.h"
#include "ui/share/job.h"

static bool write_set(void *subject, const char *path, const DamaWatch *watch, GError **error) {
  const DamaPuzzleSet *set = subject;
  g_autoptr(GPtrArray) puzzles = dama_puzzle_set_read_all(set);
  g_autofree char *text = dama_puzzle_file_format(set->name, puzzles);
  return dama_output_save(path, text, strlen(text), error);
}

void dama_share_export_puzzles(GtkWidget *window, const DamaPuzzleSet *set) {
  const DamaShareTask task = {write_set, .subject = dama_puzzle_set_copy(set),
                              .free_subject = (GDestroyNotify)dama_puzzle_set_free,
                              .success = _("Export finished"), .failure = _("Could Not Export")};
  dama_share_save(window, &task, _("Export"), set->name, "pdn");
}

typedef struct {
  DamaShelf *shelf;
  DamaPuzzleFile *file;
} Import;

static void import_free(void *data) {
  Import *self = data;
  g_clear_pointer(&self->file, dama_puzzle_file_free);
  g_free(self);
}

static bool read_file(void *subject, const char *path, const DamaWatch *watch, GError **error) {
  Import *self = subject;
  self->file = dama_puzzle_file_read(path, watch->go_on, watch->data, error);
  return self->file != NULL;
}

static GtkWidget *problems_new(const DamaPuzzleFile *file) {
  g_autofree char *lines = g_strjoinv("\n\n", (GStrv)file->problems->pdata);
  g_autofree char *text =
      g_strconcat(lines, file->refused > file->problems->len ? "\n…" : "", NULL);
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "xalign", 0.0, "yalign", 0.0, "max-width-chars", 40, NULL);
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "min-content-height", 110, NULL);
  dama_set_accessible_name(scroller, _("Refused Puzzles"));
  return scroller;
}

static void shelve(GtkWidget *window, void *subject) {
  const Import *self = subject;
  const DamaPuzzleFile *file = self->file;
  DamaShelved shelved = {0};
  g_autoptr(GError) error = NULL;
  dama_shelf_import(self->shelf, file, &shelved, &error);
  if (dama_report_failure(window, _("Could Not Import"), error))
    return;
  const DamaPuzzleSet *set = dama_shelf_find(self->shelf, shelved.set);
  g_autofree char *name = dama_isolate(set ? set->name : file->name);
  g_autoptr(GString) text = g_string_new(NULL);
  if (set)
    /* Translators: the name of a set, and numbers of puzzles. */
    g_string_printf(text, _("“%s”: %u added, %u already there"), name, shelved.added,
                    shelved.known);
  if (set && file->refused == 0 && !file->encoding) {
    dama_toast(window, text->str);
    return;
  }
  if (file->refused > 0) {
    g_string_append(text, text->len ? "\n" : "");
    g_string_append_printf(
        text, ngettext("%u entry was refused", "%u entries were refused", file->refused),
        file->refused);
  }
  if (set && file->encoding) {
    g_string_append_c(text, '\n');
    g_string_append_printf(text,
                           _("The text is not Unicode, and was read as %s. If notes look wrong, "
                             "save the file as UTF-8."),
                           file->encoding);
  }
  const DamaAlert alert = {set ? _("Import Finished") : _("Could Not Import"), text->str,
                           file->refused > 0 ? problems_new(file) : NULL};
  dama_alert_present(window, &alert, NULL, NULL, NULL);
}

static void on_chosen(GtkWidget *window, GListModel *files, void *shelf) {
  g_autofree char *path = dama_chosen_path(window, files);
  if (!path)
    return;
  const DamaShareTask task = {read_file,
                              shelve,
                              .subject = g_memdup2(&(Import){shelf}, sizeof(Import)),
                              .free_subject = import_free,
                              .failure = _("Could Not Import"),
                              .doing = _("Importing…")};
  dama_share_run(window, &task, path);
}

void dama_share_import_puzzles(GtkWidget *window, DamaShelf *shelf) {
  const DamaFileOptions options = {_("Import Puzzles"), _("PDN Files"), {"pdn", "txt"}};
  dama_choose_files_to_open(window, &options, on_chosen, shelf, NULL);
}

typedef struct {
  DamaShelf *shelf;
  int64_t id;
} Renaming;

static bool judge_name(const char *name, char **note, void *data) {
  const Renaming *self = data;
  const DamaPuzzleSet *holder = dama_shelf_find_named(self->shelf, name);
  if (holder && holder->id != self->id)
    *note = g_strdup(_("Another set has this name"));
  return *name && !*note;
}

static void accept_name(GtkWidget *window, const char *name, void *data) {
  const Renaming *self = data;
  dama_shelf_rename(self->shelf, self->id, name);
}

void dama_share_rename_puzzles(GtkWidget *window, DamaShelf *shelf, const DamaPuzzleSet *set) {
  const DamaNameQuestion question = {_("Rename Set"), _("Name of the set"), _("_Rename"),
                                     set->name,       judge_name,           accept_name};
  dama_name_dialog_present(window, &question,
                           g_memdup2(&(Renaming){shelf, set->id}, sizeof(Renaming)), g_free);
}
