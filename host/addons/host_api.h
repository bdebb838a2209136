/* The editor as its addons see it: the tables of host/addon.h. */
#pragma once

#include "host/model/editor.h"

BnHost *bn_host_new(BnEditor *editor);

/* Takes back all that addons have added, so that none of their functions is called again. */
void bn_host_withdraw(BnHost *host);
void bn_host_free(BnHost *host);
