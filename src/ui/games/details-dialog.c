#include "ui/games/details-dialog.h"

#include "base/i18n.h"
#include "record/pdn.h"
#include "record/phrases.h"
#include "session/library/questions.h"
#include "session/library/suggestions.h"
#include "ui/common/toast.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/games/game-commands.h"
#include "ui/games/game-text.h"
#include "ui/games/name-completion.h"

#define DAMA_TYPE_DETAILS_FORM (dama_details_form_get_type())
G_DECLARE_FINAL_TYPE(DamaDetailsForm, dama_details_form, DAMA, DETAILS_FORM, AdwBin)

#define UNDO_KEY "dama-details-undo"

/* The entry rows, which the template names after their tags. */
typedef enum { WHITE, BLACK, EVENT, SITE, ROUND, DATE, FIELDS } Field;
static const char *const tags[FIELDS] = {"White", "Black", "Event", "Site", "Round", "Date"};

struct _DamaDetailsForm {
  AdwBin parent;
  GtkWidget *window; /* the main one */
  const DamaServices *services;
  DamaGameRef *ref;
  DamaRecord *record;
  DamaRecord *last_event; /* or NULL */
  GCancellable *asking;
  DamaResult first_result; /* of those on offer */
  GtkWidget *save;

  GtkEditable *fields[FIELDS];
  AdwComboRow *result;
  GtkLabel *players_note;
  GtkLabel *date_note;
  AdwActionRow *same_event;
  GtkTextBuffer *notes;
  GtkWidget *too_long;
};

G_DEFINE_FINAL_TYPE(DamaDetailsForm, dama_details_form, ADW_TYPE_BIN)

static const char *tag_of(const DamaRecord *record, const char *name) {
  const char *value = dama_record_tag(record, name);
  return value ? value : "";
}

/* A date is shown in words, where those read back as the same date. */
static char *shown_text(const DamaRecord *record, Field field) {
  const char *value = tag_of(record, tags[field]);
  DamaDate date, again;
  char plain[DAMA_DATE_TEXT_SIZE];
  if (field != DATE || !dama_date_parse(value, &date) ||
      !g_str_equal(value, dama_date_format(date, plain)))
    return g_strdup(value);
  g_autofree char *words = dama_date_text(date);
  const bool same = dama_date_parse(words, &again) && memcmp(&date, &again, sizeof date) == 0;
  return g_strdup(same ? words : value);
}

static void fill(DamaDetailsForm *self, Field field, const DamaRecord *record) {
  g_autofree char *text = shown_text(record, field);
  gtk_editable_set_text(self->fields[field], text);
}

/* A new string, or NULL if the field is as it was. */
static char *changed_text(DamaDetailsForm *self, Field field) {
  g_autofree char *before = shown_text(self->record, field);
  char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->fields[field])));
  if (g_str_equal(text, before))
    g_clear_pointer(&text, g_free);
  return text;
}

static char *notes_text(DamaDetailsForm *self) {
  char *text = NULL;
  g_object_get(self->notes, "text", &text, NULL);
  return g_strstrip(text);
}

/* A longer tag could be saved, but not read again. */
static bool fits(DamaDetailsForm *self) {
  g_autofree char *notes = notes_text(self);
  for (Field field = 0; field < FIELDS; field++)
    if (strlen(gtk_editable_get_text(self->fields[field])) > DAMA_PDN_MAX_TAG_BYTES)
      return false;
  return strlen(notes) <= DAMA_PDN_MAX_TAG_BYTES;
}

static bool is_date_bad(DamaDetailsForm *self) {
  g_autofree char *typed = changed_text(self, DATE);
  DamaDate date;
  return typed && *typed && !dama_date_parse(typed, &date);
}

/* A date that is still being typed gets advice, and is marked only once the user has moved on. */
static void tell_of_date(DamaDetailsForm *self, bool finished) {
  g_autofree char *typed = changed_text(self, DATE);
  const bool bad = is_date_bad(self);
  const bool doubtful = dama_date_is_doubtful(typed);
  DamaDate date;
  g_autofree char *read = dama_date_parse(typed, &date) ? dama_date_text(date) : NULL;
  g_autofree char *guess =
      doubtful ? g_strdup_printf(_("Read as %s. If you meant another date, write the month’s name "
                                   "and the whole year."),
                                 read)
               : NULL;
  dama_label_set_optional(self->date_note,
                          bad        ? _("Write a date that exists, with its year: 25.3.2024, "
                                                "March 2024 or just 2024.")
                          : doubtful ? guess
                                     : read);
  dama_set_css_class(GTK_WIDGET(self->date_note), "error", bad && finished);
  dama_set_css_class(GTK_WIDGET(self->date_note), "warning", doubtful);
  dama_set_css_class(GTK_WIDGET(self->fields[DATE]), "error", bad && finished);
  if (finished && (bad || doubtful))
    dama_announce(GTK_WIDGET(self), gtk_label_get_text(self->date_note));
}

static void on_date_left(DamaDetailsForm *self) {
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    tell_of_date(self, true);
}

static const char *players_note(DamaDetailsForm *self) {
  const DamaDetails details = dama_record_details(self->record);
  if (dama_record_is_settled(self->record))
    return _("A game against the computer keeps its result and date, since ratings are made of "
             "them.");
  if (!gtk_widget_get_sensitive(GTK_WIDGET(self->result)))
    return _("The result can be changed once the game is over.");
  if (details.mode != DAMA_MODE_IMPORTED || details.sent)
    return NULL;
  const GArray *profiles = dama_profiles_get_all(self->services->profiles);
  return dama_profile_with_name(profiles, gtk_editable_get_text(self->fields[WHITE])) ||
                 dama_profile_with_name(profiles, gtk_editable_get_text(self->fields[BLACK]))
             ? _("A profile is named, so the result counts in its Head to Head.")
             : NULL;
}

static void on_changed(DamaDetailsForm *self) {
  if (!self->save)
    return;
  const bool fitting = fits(self);
  gtk_widget_set_sensitive(self->save, fitting);
  gtk_widget_set_visible(self->too_long, !fitting);
  dama_label_set_optional(self->players_note, players_note(self));
}

static void on_date_changed(DamaDetailsForm *self) {
  if (self->save)
    tell_of_date(self, false);
  on_changed(self);
}

/* The last event */

static void on_same_event(DamaDetailsForm *self) {
  static const Field shared[] = {EVENT, SITE, DATE};
  for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
    if (gtk_widget_get_sensitive(GTK_WIDGET(self->fields[shared[i]])) &&
        dama_record_tag(self->last_event, tags[shared[i]]))
      fill(self, shared[i], self->last_event);
  gtk_widget_grab_focus(GTK_WIDGET(self->fields[ROUND]));
  gtk_widget_set_visible(GTK_WIDGET(self->same_event), FALSE);
}

static void on_last_event(GObject *library, GAsyncResult *result, void *data) {
  DamaRecord *record = dama_library_last_event_finish(DAMA_LIBRARY(library), result, NULL);
  if (!record)
    return;
  DamaDetailsForm *self = data;
  self->last_event = record;
  g_autofree char *text = dama_event_text(record);
  adw_action_row_set_subtitle(self->same_event, text);
  gtk_widget_set_visible(GTK_WIDGET(self->same_event), TRUE);
}

/* Saving */

typedef struct {
  DamaLibrary *library;
  DamaGameRef *ref;
  GStringChunk *texts;
  DamaEdit edit;
} Undo;

static void undo_free(void *data) {
  Undo *undo = data;
  g_object_unref(undo->ref);
  g_string_chunk_free(undo->texts);
  g_free(undo);
}

static void on_undo(Undo *undo) {
  dama_library_edit(undo->library, undo->ref, &undo->edit);
}

static void apply(DamaDetailsForm *self, const DamaEdit *edit) {
  Undo *undo = g_new(Undo, 1);
  *undo = (Undo){self->services->library, g_object_ref(self->ref), g_string_chunk_new(64)};
  undo->edit = dama_edit_inverse(edit, self->record, undo->texts);
  dama_library_edit(undo->library, self->ref, edit);

  AdwToast *toast = dama_undo_offer(self->window, _("Details saved"));
  g_object_set_data_full(G_OBJECT(toast), UNDO_KEY, undo, undo_free);
  g_signal_connect_swapped(toast, "button-clicked", G_CALLBACK(on_undo), undo);
}

/* Only what was changed here is written, since the game may have gone on meanwhile. */
static void on_save(DamaDetailsForm *self) {
  if (is_date_bad(self)) {
    gtk_widget_grab_focus(GTK_WIDGET(self->fields[DATE]));
    tell_of_date(self, true);
    return;
  }
  if (!fits(self))
    return;
  char *texts[FIELDS];
  g_autofree char *notes = notes_text(self);
  const DamaResult result = self->first_result + adw_combo_row_get_selected(self->result);
  const bool new_notes = !g_str_equal(notes, tag_of(self->record, DAMA_TAG_NOTES));
  const bool new_result = result != dama_record_result(self->record);
  bool changed = new_notes || new_result;
  for (Field field = 0; field < FIELDS; field++) {
    texts[field] = changed_text(self, field);
    changed |= texts[field] != NULL;
  }
  if (changed)
    apply(self, &(DamaEdit){.white = texts[WHITE],
                            .black = texts[BLACK],
                            .event = texts[EVENT],
                            .site = texts[SITE],
                            .round = texts[ROUND],
                            .date = texts[DATE],
                            .notes = new_notes ? notes : NULL,
                            .sets_result = new_result,
                            .result = result});
  for (Field field = 0; field < FIELDS; field++)
    g_free(texts[field]);
  dama_dialog_close(GTK_WIDGET(self));
}

static void dama_details_form_dispose(GObject *object) {
  dama_cancellable_clear(&DAMA_DETAILS_FORM(object)->asking);
  G_OBJECT_CLASS(dama_details_form_parent_class)->dispose(object);
}

static void dama_details_form_finalize(GObject *object) {
  DamaDetailsForm *self = DAMA_DETAILS_FORM(object);
  g_object_unref(self->ref);
  dama_record_free(self->record);
  g_clear_pointer(&self->last_event, dama_record_free);
  G_OBJECT_CLASS(dama_details_form_parent_class)->finalize(object);
}

static void dama_details_form_class_init(DamaDetailsFormClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dama_details_form_dispose;
  G_OBJECT_CLASS(class)->finalize = dama_details_form_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/details-dialog.ui");
  for (Field field = 0; field < FIELDS; field++)
    gtk_widget_class_bind_template_child_full(
        widget_class, tags[field], FALSE,
        (gssize)(offsetof(DamaDetailsForm, fields) + field * sizeof(GtkEditable *)));
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, result);
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, players_note);
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, date_note);
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, same_event);
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, notes);
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, too_long);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_date_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_date_left);
  gtk_widget_class_bind_template_callback(widget_class, on_same_event);
  gtk_widget_class_bind_template_callback(widget_class, on_save);
}

static void dama_details_form_init(DamaDetailsForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void offer_results(DamaDetailsForm *self) {
  static const DamaPhrase phrases[] = {[DAMA_RESULT_NONE] = DAMA_PHRASE_UNFINISHED,
                                       [DAMA_RESULT_WHITE] = DAMA_PHRASE_WHITE_WON,
                                       [DAMA_RESULT_BLACK] = DAMA_PHRASE_BLACK_WON,
                                       [DAMA_RESULT_DRAW] = DAMA_PHRASE_DRAW};
  const DamaResult present = dama_record_result(self->record);
  self->first_result =
      present == DAMA_RESULT_NONE || dama_record_takes_result(self->record, DAMA_RESULT_NONE)
          ? DAMA_RESULT_NONE
          : DAMA_RESULT_WHITE;
  g_autoptr(GtkStringList) results = gtk_string_list_new(NULL);
  for (DamaResult result = self->first_result; result <= DAMA_RESULT_DRAW; result++)
    gtk_string_list_append(results, dama_phrase_text(phrases[result]));
  adw_combo_row_set_model(self->result, G_LIST_MODEL(results));
  adw_combo_row_set_selected(self->result, present - self->first_result);
  gtk_widget_set_sensitive(GTK_WIDGET(self->result),
                           dama_record_takes_result(self->record, DAMA_RESULT_DRAW));
}

void dama_details_dialog_present(GtkWidget *parent, const DamaServices *services, DamaGameRef *ref,
                                 const DamaRecord *record) {
  DamaDetailsForm *self = g_object_new(DAMA_TYPE_DETAILS_FORM, NULL);
  self->window = GTK_WIDGET(gtk_widget_get_root(parent));
  self->services = services;
  self->ref = g_object_ref(ref);
  self->record = dama_record_copy(record);
  for (Field field = 0; field < FIELDS; field++)
    fill(self, field, record);
  gtk_text_buffer_set_text(self->notes, tag_of(record, DAMA_TAG_NOTES), -1);
  gtk_widget_set_sensitive(GTK_WIDGET(self->fields[DATE]), !dama_record_is_settled(record));
  offer_results(self);
  dama_complete_names(ADW_ENTRY_ROW(self->fields[WHITE]), services->library);
  dama_complete_names(ADW_ENTRY_ROW(self->fields[BLACK]), services->library);
  if (dama_record_details(record).mode == DAMA_MODE_IMPORTED && !dama_record_tag(record, "Event"))
    dama_library_last_event_async(services->library, dama_cancellable_renew(&self->asking),
                                  on_last_event, self);

  self->save = gtk_button_new_with_mnemonic(_("_Save"));
  gtk_widget_add_css_class(self->save, "suggested-action");
  g_signal_connect_object(self->save, "clicked", G_CALLBACK(on_save), self, G_CONNECT_SWAPPED);
  on_changed(self);
  dama_dialog_present(parent, GTK_WIDGET(self),
                      &(DamaDialogOptions){.title = _("Game Details"),
                                           .width = 440,
                                           .height = 700,
                                           .start = dama_cancel_button_new(),
                                           .end = self->save,
                                           .focus = GTK_WIDGET(self->fields[WHITE])});
}

typedef struct {
  GtkWidget *window;
  const DamaServices *services;
} Loading;

static void on_loaded(GObject *library, GAsyncResult *result, void *data) {
  g_autofree Loading *loading = data;
  g_autoptr(GtkWidget) window = loading->window;
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaGameRef) ref = NULL;
  g_autoptr(DamaRecord) record =
      dama_library_load_finish(DAMA_LIBRARY(library), result, &ref, &error);
  if (!dama_report_failure(window, _("Could Not Read the Library"), error) &&
      gtk_widget_get_realized(window))
    dama_details_dialog_present(window, loading->services, ref, record);
}

void dama_details_dialog_load(GtkWidget *parent, const DamaServices *services, DamaGameRef *ref) {
  const Loading loading = {GTK_WIDGET(g_object_ref(gtk_widget_get_root(parent))), services};
  dama_library_load_async(services->library, ref, NULL, on_loaded,
                          g_memdup2(&loading, sizeof loading));
}
