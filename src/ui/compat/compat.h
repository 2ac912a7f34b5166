/* All that differs between GTK 4.8 with libadwaita 1.2 and the current stack. Every text here is
 * plain, never markup, and is copied. `parent` is any widget in the window concerned. */
#pragma once

#include <adwaita.h>

/* Dialogs */

typedef struct {
  const char *title;
  int width, height;         /* wished for, 0 for the content's own; shrinks to fit the window */
  GtkWidget *start, *end;    /* floating header bar buttons; with `start` no close button shows */
  GtkWidget *default_widget; /* activated by Enter */
  GtkWidget *focus;
} DamaDialogOptions;

/* Shows the floating `content` under a header bar. Escape closes the dialog, and closing destroys
 * `content`. Content that can be taller than a small window scrolls itself. */
void dama_dialog_present(GtkWidget *parent, GtkWidget *content, const DamaDialogOptions *options);

/* Closes the dialog that holds `inside`, if any. Fits g_signal_connect(button, "clicked", …). */
void dama_dialog_close(GtkWidget *inside);

/* `properties` holds pairs of name and value for the string properties that AdwAboutWindow and
 * AdwAboutDialog share, and ends with NULL. The licence is the project's. */
void dama_about_present(GtkWidget *parent, const char *const *properties);

/* A row without `accelerator` starts a section. Mark titles with N_(): they are translated here. */
typedef struct {
  const char *title;
  const char *accelerator; /* "<Control>n"; alternatives are separated by spaces */
} DamaShortcut;

void dama_shortcuts_present(GtkWidget *parent, const DamaShortcut *shortcuts, size_t count);

/* Alerts */

typedef struct {
  const char *id;
  const char *label; /* may have a mnemonic */
  AdwResponseAppearance appearance;
} DamaResponse;

typedef struct {
  const char *heading, *body;
  GtkWidget *extra; /* floating, shown under the body; alive while the callback runs */
  /* Escape gives the first; Enter gives the suggested one. With none there is a Close button. */
  DamaResponse responses[4];
} DamaAlert;

typedef void (*DamaAlertFunc)(GtkWidget *parent, const char *response, gpointer data);

/* `answered` may be NULL, and is not called once `parent` is gone; `free_data` always is. Returns
 * the dialog, not owned, which dama_dialog_close() answers with the first response. */
GtkWidget *dama_alert_present(GtkWidget *parent, const DamaAlert *alert, DamaAlertFunc answered,
                              gpointer data, GDestroyNotify free_data);

/* File choosers */

typedef struct {
  const char *title;
  const char *filter_name;  /* NULL shows all files */
  const char *suffixes[4];  /* without the dot; any letter case matches */
  const char *initial_name; /* when saving */
  gboolean multiple;        /* when opening */
} DamaFileOptions;

/* `files` holds at least one GFile and is borrowed. */
typedef void (*DamaFilesFunc)(GtkWidget *parent, GListModel *files, gpointer data);

/* `chosen` is not called after Cancel or once `parent` is gone; `free_data` always is. */
void dama_choose_files_to_open(GtkWidget *parent, const DamaFileOptions *options,
                               DamaFilesFunc chosen, gpointer data, GDestroyNotify free_data);
void dama_choose_file_to_save(GtkWidget *parent, const DamaFileOptions *options,
                              DamaFilesFunc chosen, gpointer data, GDestroyNotify free_data);

/* Toasts */

/* Call it first on a new toast, which needs a custom title. On libadwaita 1.2, "dismissed" then
 * waits until the toast has come in. */
void dama_toast_prepare(AdwToast *toast);

/* Screen readers */

/* A status widget of no size that holds the last announcement. A window has one, anywhere. */
#define DAMA_TYPE_ANNOUNCER (dama_announcer_get_type())
G_DECLARE_FINAL_TYPE(DamaAnnouncer, dama_announcer, DAMA, ANNOUNCER, GtkWidget)

/* Has a screen reader say `text`. Does nothing while `widget` is in no window. */
void dama_announce(GtkWidget *widget, const char *text);

/* Also names the inner widget that takes the focus in a menu button or a drop-down. */
void dama_set_accessible_name(GtkWidget *widget, const char *name);

/* Names each control without a label in the tree of `widget` after its tooltip or placeholder, now
 * and when the tooltip changes. Call it after building a page or a row; dialogs get it anyway. */
void dama_name_from_tooltips(GtkWidget *widget);

/* Makes the links in the labels in the tree of `widget` safe for screen readers. Call it once,
 * before the tree is put in a window; dialogs get it anyway. */
void dama_guard_links(GtkWidget *widget);

/* Banner: a lasting message across the top of a page. */
#define DAMA_TYPE_BANNER (dama_banner_get_type())
G_DECLARE_FINAL_TYPE(DamaBanner, dama_banner, DAMA, BANNER, AdwBin)

/* NULL hides it. */
void dama_banner_set_text(DamaBanner *self, const char *text);

/* Look */

/* Applies the resources /dama/FOLDER/style.css, and style-dark.css and style-hc.css while those
 * styles are on, makes the icons under /dama/icons known, and sets the text direction to that of
 * the translation in use. Call it once, after adw_init(). */
void dama_styles_load(void);

/* The CSS colour of `widget`, for drawing. */
GdkRGBA dama_widget_color(GtkWidget *widget);
