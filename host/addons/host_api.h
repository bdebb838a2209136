/* The BnHost that addons are given: the editor's side of the plugin interface in host/addon.h. */
#pragma once

#include "host/model/editor.h"

BnHost *bn_host_new(BnEditor *editor);

/* Removes everything that addons have registered, so that none of their functions is called again.
 */
void bn_host_unregister_addons(BnHost *host);
void bn_host_free(BnHost *host);
