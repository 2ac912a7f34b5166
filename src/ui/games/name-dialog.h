/* Asks for one name, and says what it will do while it is typed. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef struct {
  const char *title;
  const char *field;
  const char *button; /* with a mnemonic */
  const char *name;   /* to begin with */
  /* Whether the name will do. It may set `*note` to a new text. */
  bool (*judge)(const char *name, char **note, void *data);
  /* Called after the dialog has closed, with the main window. */
  void (*accept)(GtkWidget *window, const char *name, void *data);
} DamaNameQuestion;

/* The names that it passes on are trimmed, and on one line. `data` is freed with the dialog. */
void dama_name_dialog_present(GtkWidget *window, const DamaNameQuestion *question, void *data,
                              GDestroyNotify free_data);
