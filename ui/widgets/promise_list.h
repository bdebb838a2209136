/* The map's promises, each as kept or broken. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/route_test.h"

#define BN_TYPE_PROMISE_LIST (bn_promise_list_get_type())
G_DECLARE_FINAL_TYPE(BnPromiseList, bn_promise_list, BN, PROMISE_LIST, GtkBox)

/* `test` must outlast it. */
BnPromiseList *bn_promise_list_new(BnRouteTest *test);

/* Selects one of the latest build's promises, goes to it, and tests its route. */
void bn_reveal_promise(BnRouteTest *test, const BnPromise *promise);
