#include "ui/games/name-dialog.h"

#include "base/i18n.h"
#include "session/people/profiles.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

#define FORM_KEY "dama-name-form"

typedef struct {
  GtkWidget *window;
  DamaNameQuestion question; /* its texts are no longer valid */
  void *data;
  GDestroyNotify free_data;
  GtkEditable *entry;
  GtkLabel *note;
  GtkWidget *button;
} Form;

static void form_free(void *data) {
  g_autofree Form *form = data;
  form->free_data(form->data);
}

static DamaProfile typed(const Form *form) {
  return dama_profile_make(0, gtk_editable_get_text(form->entry));
}

static void on_changed(Form *form) {
  g_autofree char *note = NULL;
  const bool good = form->question.judge(typed(form).name, &note, form->data);
  if (note && !g_str_equal(note, gtk_label_get_text(form->note)))
    dama_announce(form->window, note);
  gtk_label_set_text(form->note, note ? note : "");
  gtk_widget_set_sensitive(form->button, good);
}

static void on_accept(Form *form) {
  if (!gtk_widget_get_sensitive(form->button))
    return;
  const DamaProfile name = typed(form);
  g_autoptr(GtkWidget) holder = g_object_ref(GTK_WIDGET(form->entry));
  gtk_widget_set_sensitive(form->button, FALSE);
  dama_dialog_close(holder);
  form->question.accept(form->window, name.name, form->data);
}

void dama_name_dialog_present(GtkWidget *window, const DamaNameQuestion *question, void *data,
                              GDestroyNotify free_data) {
  g_autofree char *field = g_markup_escape_text(question->field, -1);
  Form *form = g_new0(Form, 1);
  *form =
      (Form){window,
             *question,
             data,
             free_data,
             g_object_new(ADW_TYPE_ENTRY_ROW, "title", field, "text", question->name, NULL),
             g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                          PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "margin-top", 12, NULL),
             gtk_button_new_with_mnemonic(question->button)};
  g_object_set_data_full(G_OBJECT(form->entry), FORM_KEY, form, form_free);
  gtk_text_set_max_length(GTK_TEXT(gtk_editable_get_delegate(form->entry)), DAMA_MAX_NAME_LENGTH);
  gtk_widget_add_css_class(form->button, "suggested-action");
  g_signal_connect_swapped(form->entry, "changed", G_CALLBACK(on_changed), form);
  g_signal_connect_swapped(form->entry, "entry-activated", G_CALLBACK(on_accept), form);
  g_signal_connect_swapped(form->button, "clicked", G_CALLBACK(on_accept), form);
  on_changed(form);

  GtkWidget *group = adw_preferences_group_new();
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), GTK_WIDGET(form->entry));
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), GTK_WIDGET(form->note));
  GtkWidget *page = adw_preferences_page_new();
  adw_preferences_page_add(ADW_PREFERENCES_PAGE(page), ADW_PREFERENCES_GROUP(group));
  const DamaDialogOptions options = {.title = question->title,
                                     .width = 440,
                                     .height = 250,
                                     .start = dama_cancel_button_new(),
                                     .end = form->button,
                                     .focus = GTK_WIDGET(form->entry)};
  dama_dialog_present(window, page, &options);
}
