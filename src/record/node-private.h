/* What only this layer may do to the tree and the record. */
#pragma once

#include "record/record.h"

DamaNode *dama_node_new_root(const DamaPosition *position);
DamaNode *dama_node_copy_tree(const DamaNode *root);

/* Adds the shape, or recolours one on the same squares. */
void dama_node_put_shape(DamaNode *self, DamaShape shape);

/* Whether the tag's value keeps its line breaks. */
bool dama_tag_has_lines(const char *name);

/* Takes `text`; see dama_pdn_former_text(). */
void dama_record_set_former_text(DamaRecord *self, char *text);
