#include "ui/app/shortcuts.h"

#include "base/i18n.h"
#include "ui/compat/compat.h"

typedef enum { ANY_PAGE, BOARD_PAGE, SIDE_PAGE } Scope;

/* A row without keys starts a section. One without an action is handled by a page itself. */
typedef struct {
  DamaShortcut shown;
  const char *action;
  Scope scope;
} Shortcut;

static const Shortcut shortcuts[] = {
    {{N_("Game")}},
    {{N_("New game"), "<Control>n"}, "win.new-game"},
    {{N_("Type a move"), "<Control>m"}, "win.type-move", BOARD_PAGE},
    {{N_("Hint"), "<Control>h"}, "win.hint", BOARD_PAGE},
    {{N_("Undo"), "<Control>z"}, "win.undo", BOARD_PAGE},
    {{N_("Redo"), "<Control><Shift>z <Control>y"}, "win.redo", BOARD_PAGE},
    {{N_("Pause"), "<Control>p"}, "win.pause", BOARD_PAGE},
    {{N_("Flip Board"), "<Control>t"}, "win.flip", BOARD_PAGE},
    {{N_("Focus Mode"), "F9"}, "win.focus-mode", BOARD_PAGE},
    {{N_("Leave Focus Mode"), "Escape"}, "win.leave-focus-mode", BOARD_PAGE},

    {{N_("Board")}},
    {{N_("Go to the board"), "<Control>b"}, "win.focus-board", BOARD_PAGE},
    {{N_("Choose a square"), "Left Right Up Down"}},
    {{N_("Pick or put down a piece"), "Return space"}},
    {{N_("Start an arrow or a circle"), "<Shift>Return"}},
    {{N_("Cancel the move"), "Escape"}},

    {{N_("Moves")}},
    {{N_("Previous Move"), "Left Page_Up"}, "win.previous", BOARD_PAGE},
    {{N_("Next Move"), "Right Page_Down"}, "win.next", BOARD_PAGE},
    {{N_("Start of Game"), "Home"}, "win.first", BOARD_PAGE},
    {{N_("Last Move"), "End"}, "win.last", BOARD_PAGE},
    {{N_("Other variation"), "<Shift>Down"}, "win.other-variation", BOARD_PAGE},
    {{N_("Delete from here"), "Delete"}, "win.delete-variation", BOARD_PAGE},

    {{N_("Entering and Correcting")}},
    {{N_("Enter a Game"), "<Control><Shift>n"}, "win.enter-game"},
    {{N_("Take back the last entered move"), "BackSpace"}},
    {{N_("Done"), "<Control>Return"}},
    {{N_("Correct Move"), "F2"}, "win.correct-move", SIDE_PAGE},
    {{N_("Insert Move Before"), "Insert"}, "win.insert-move", SIDE_PAGE},
    {{N_("Remove Move"), "<Shift>Delete"}, "win.remove-move", SIDE_PAGE},

    {{N_("Analysis")}},
    {{N_("Review Game"), "<Control>r"}, "win.review", BOARD_PAGE},
    {{N_("Previous Key Moment"), "<Shift>Left"}, "win.previous-moment", BOARD_PAGE},
    {{N_("Next Key Moment"), "<Shift>Right"}, "win.next-moment", BOARD_PAGE},
    {{N_("Evaluation"), "<Control>e"}, "win.show-evaluation", BOARD_PAGE},
    {{N_("Best Lines"), "<Control>l"}, "win.lines", BOARD_PAGE},

    {{N_("Games")}},
    {{N_("Search"), "<Control>f"}},
    {{N_("Select All"), "<Control>a"}},
    {{N_("Delete"), "Delete"}},
    {{N_("Import games"), "<Control>o"}, "win.import"},
    {{N_("Paste a game or position"), "<Control>v"}, "win.paste"},
    {{N_("Copy the game"), "<Control>c"}, "win.copy-game", BOARD_PAGE},
    {{N_("Copy the position"), "<Control><Shift>c"}, "win.copy-position", BOARD_PAGE},

    {{N_("General")}},
    {{N_("Play"), "<Alt>1"}, "win.show-page::play"},
    {{N_("Games"), "<Alt>2"}, "win.show-page::games"},
    {{N_("Statistics"), "<Alt>3"}, "win.show-page::statistics"},
    {{N_("Learn"), "<Alt>4"}, "win.show-page::learn"},
    {{N_("Close This Game and Go Back"), "<Alt>Left"}, "win.back", SIDE_PAGE},
    {{N_("Preferences"), "<Control>comma"}, "win.preferences"},
    {{N_("Help"), "F1"}, "win.help"},
    {{N_("Keyboard Shortcuts"), "<Control>question"}, "win.shortcuts"},
    {{N_("Quit"), "<Control>q <Control>w"}, "app.quit"},
};

/* Keys bubble up to the window from its menus and dialogs too, and those keep them. */
static bool has_focus_on_page(GtkWidget *window) {
  GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window));
  if (!focus)
    return true;
  GtkWidget *content = adw_application_window_get_content(ADW_APPLICATION_WINDOW(window));
  return gtk_widget_get_native(focus) == GTK_NATIVE(window) &&
         gtk_widget_is_ancestor(focus, content);
}

static bool is_in_scope(Scope scope, const char *page) {
  return scope == ANY_PAGE || g_str_equal(page, "analysis") ||
         (scope == BOARD_PAGE && g_str_equal(page, "play"));
}

static gboolean on_shortcut(GtkWidget *window, GVariant *index, void *pages) {
  const Shortcut *shortcut = &shortcuts[g_variant_get_uint32(index)];
  if (!has_focus_on_page(window) ||
      !is_in_scope(shortcut->scope, adw_view_stack_get_visible_child_name(pages)))
    return FALSE;
  g_autofree char *name = NULL;
  g_autoptr(GVariant) target = NULL;
  g_action_parse_detailed_name(shortcut->action, &name, &target, NULL);
  gtk_widget_activate_action_variant(window, name, target);
  return TRUE;
}

/* Unlike an application's accelerators, these come after the focused widget has had its turn: a
 * text entry keeps its own arrows, Ctrl+Z and Ctrl+V. */
void dama_shortcuts_install(GtkWindow *window, AdwViewStack *pages) {
  GtkEventController *controller = gtk_shortcut_controller_new();
  for (uint32_t i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    if (!shortcuts[i].action)
      continue;
    g_autofree char *keys = g_strdelimit(g_strdup(shortcuts[i].shown.accelerator), " ", '|');
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new_with_arguments(gtk_shortcut_trigger_parse_string(keys),
                                        gtk_callback_action_new(on_shortcut, pages, NULL), "u", i));
  }
  gtk_widget_add_controller(GTK_WIDGET(window), controller);
}

void dama_shortcuts_show(GtkWidget *parent) {
  DamaShortcut shown[G_N_ELEMENTS(shortcuts)];
  for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    shown[i] = shortcuts[i].shown;
  dama_shortcuts_present(parent, shown, G_N_ELEMENTS(shown));
}
