#include "cli/files/database.h"

#include "base/i18n.h"
#include "store/backup.h"

DamaExit dama_database_failed(const DamaCommand *command, const char *path, const GError *error) {
  dama_command_failed(command, "%s: %s", path, error->message);
  /* It is the window that sets a damaged library aside: here, a mistyped --db can name any file. */
  g_autofree char *backup = dama_latest_backup(path);
  if (backup && g_error_matches(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED))
    dama_command_failed(command, _("It is left untouched. The last automatic backup is %s"),
                        backup);
  return DAMA_EXIT_FAILURE;
}

DamaStore *dama_database_open(const DamaCommand *command, const char *path,
                              DamaStoreAccess access) {
  g_autofree char *chosen = path ? g_strdup(path) : dama_store_default_path();
  if (path && access == DAMA_STORE_READ && !g_file_test(path, G_FILE_TEST_EXISTS))
    dama_command_failed(command, _("%s does not exist, so it has no games"), path);
  g_autoptr(GError) error = NULL;
  DamaStore *store = dama_store_open(chosen, access, &error);
  if (!store)
    dama_database_failed(command, chosen, error);
  return store;
}
