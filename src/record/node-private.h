/* What only this layer may do to the tree. */
#pragma once

#include "record/record.h"

DamaNode *dama_node_new_root(const DamaPosition *position);
/* The node after a legal move. It knows its parent, but the caller links it in. */
DamaNode *dama_node_new_child(DamaNode *parent, DamaMove move);

DamaNode *dama_node_copy_tree(const DamaNode *root);
/* Frees a root or an unlinked node, with all that follows it. */
void dama_node_free_tree(DamaNode *top);

/* Adds the shape, or recolours one on the same squares. */
void dama_node_put_shape(DamaNode *self, DamaShape shape);
