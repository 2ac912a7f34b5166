#pragma once

#include <gio/gio.h>

/* Owns the settings, the library and the session, and shows them in one window. */
GApplication *dama_application_new(void);
