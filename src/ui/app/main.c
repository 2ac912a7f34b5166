#include "base/i18n.h"
#include "ui/app/application.h"

int main(int argc, char **argv) {
  dama_i18n_init();
  g_autoptr(GApplication) application = dama_application_new();
  return g_application_run(application, argc, argv);
}
