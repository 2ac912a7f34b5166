#include "ui/games/details-dialog.h"

#include "base/i18n.h"
#include "record/pdn.h"
#include "ui/compat/compat.h"

#define DAMA_TYPE_DETAILS_FORM (dama_details_form_get_type())
G_DECLARE_FINAL_TYPE(DamaDetailsForm, dama_details_form, DAMA, DETAILS_FORM, AdwBin)

struct _DamaDetailsForm {
  AdwBin parent;
  DamaLibrary *library;
  DamaGameRef *ref;
  GtkWidget *save;

  GtkEditable *white;
  GtkEditable *black;
  GtkEditable *event;
  GtkTextBuffer *notes;
  GtkWidget *too_long;
};

G_DEFINE_FINAL_TYPE(DamaDetailsForm, dama_details_form, ADW_TYPE_BIN)

static char *notes_text(DamaDetailsForm *self) {
  char *text = NULL;
  g_object_get(self->notes, "text", &text, NULL);
  return text;
}

/* A longer tag could be saved, but not read again. */
static bool fits(DamaDetailsForm *self) {
  g_autofree char *notes = notes_text(self);
  const char *const texts[] = {gtk_editable_get_text(self->white),
                               gtk_editable_get_text(self->black),
                               gtk_editable_get_text(self->event), notes};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    if (strlen(texts[i]) > DAMA_PDN_MAX_TAG_BYTES)
      return false;
  return true;
}

static void on_changed(DamaDetailsForm *self) {
  if (!self->save)
    return;
  const bool fitting = fits(self);
  gtk_widget_set_sensitive(self->save, fitting);
  gtk_widget_set_visible(self->too_long, !fitting);
}

static void on_save(DamaDetailsForm *self) {
  if (!fits(self))
    return;
  g_autofree char *white = g_strstrip(g_strdup(gtk_editable_get_text(self->white)));
  g_autofree char *black = g_strstrip(g_strdup(gtk_editable_get_text(self->black)));
  g_autofree char *event = g_strstrip(g_strdup(gtk_editable_get_text(self->event)));
  g_autofree char *notes = g_strstrip(notes_text(self));
  dama_library_edit(self->library, self->ref, &(DamaEdit){white, black, event, notes});
  dama_dialog_close(GTK_WIDGET(self));
}

static void dama_details_form_finalize(GObject *object) {
  g_object_unref(DAMA_DETAILS_FORM(object)->ref);
  G_OBJECT_CLASS(dama_details_form_parent_class)->finalize(object);
}

static void dama_details_form_class_init(DamaDetailsFormClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = dama_details_form_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/details-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, white);
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, black);
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, event);
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, notes);
  gtk_widget_class_bind_template_child(widget_class, DamaDetailsForm, too_long);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_save);
}

static void dama_details_form_init(DamaDetailsForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static const char *or_empty(const char *text) {
  return text ? text : "";
}

void dama_details_dialog_present(GtkWidget *parent, DamaLibrary *library, const DamaSummary *game) {
  DamaDetailsForm *self = g_object_new(DAMA_TYPE_DETAILS_FORM, NULL);
  self->library = library;
  self->ref = dama_library_game_ref(library, game->id);
  gtk_editable_set_text(self->white, or_empty(game->names[DAMA_WHITE]));
  gtk_editable_set_text(self->black, or_empty(game->names[DAMA_BLACK]));
  gtk_editable_set_text(self->event, or_empty(game->event));
  gtk_text_buffer_set_text(self->notes, or_empty(game->notes), -1);

  GtkWidget *cancel = gtk_button_new_with_mnemonic(_("_Cancel"));
  g_signal_connect(cancel, "clicked", G_CALLBACK(dama_dialog_close), NULL);
  self->save = gtk_button_new_with_mnemonic(_("_Save"));
  gtk_widget_add_css_class(self->save, "suggested-action");
  g_signal_connect_object(self->save, "clicked", G_CALLBACK(on_save), self, G_CONNECT_SWAPPED);
  dama_dialog_present(parent, GTK_WIDGET(self),
                      &(DamaDialogOptions){.title = _("Game Details"),
                                           .width = 440,
                                           .height = 480,
                                           .start = cancel,
                                           .end = self->save,
                                           .focus = GTK_WIDGET(self->white)});
}
