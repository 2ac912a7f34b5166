/* A container that tells when it is narrow, so that its child can make do with less.
 *
 * Its one child is a <child> element in a .ui file, after g_type_ensure(DAMA_TYPE_NARROW_BIN), or
 * comes from adw_bin_set_child(). Bind to the read-only property "narrow": it is true below the
 * width in "threshold" (600), and also where the child's wide form does not fit, as with large
 * text. The wide form therefore never keeps the window from shrinking. */
#pragma once

#include <adwaita.h>

#define DAMA_TYPE_NARROW_BIN (dama_narrow_bin_get_type())
G_DECLARE_FINAL_TYPE(DamaNarrowBin, dama_narrow_bin, DAMA, NARROW_BIN, AdwBin)
