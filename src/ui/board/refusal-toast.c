#include "ui/board/refusal-toast.h"

#include "base/i18n.h"
#include "ui/common/toast.h"

#define TOAST_KEY "dama-refusal-toast"

static void dismiss(GtkWidget *board) {
  dama_toast_withdraw(board, TOAST_KEY);
}

static void on_refused(GtkWidget *board, const DamaRefusal *refusal) {
  dismiss(board);
  const char *lesson = dama_refusal_lesson(refusal->kind);
  /* Translators: a button that opens the lesson on the rule that forbids a move. */
  AdwToast *toast = dama_toast_with_button(board, refusal->message, lesson ? _("Lesson") : NULL);
  if (!toast)
    return;
  if (lesson) {
    adw_toast_set_action_target(toast, "s", lesson);
    adw_toast_set_action_name(toast, "win.lesson");
  }
  dama_toast_keep(board, TOAST_KEY, toast);
}

void dama_refusal_toasts_attach(GtkWidget *board, DamaBoardModel *model) {
  g_signal_connect_object(model, "refused", G_CALLBACK(on_refused), board, G_CONNECT_SWAPPED);
  /* The toast can cover squares, so it goes as soon as the player goes on. */
  g_signal_connect(board, "square-activated", G_CALLBACK(dismiss), NULL);
  g_signal_connect(board, "unmap", G_CALLBACK(dismiss), NULL);
  g_signal_connect_object(model, "move-entered", G_CALLBACK(dismiss), board, G_CONNECT_SWAPPED);
}
