/* The Promises page: lists the map's promises. A click on one loads it into the route test. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/route_test.h"

#define BN_TYPE_PROMISE_PAGE (bn_promise_page_get_type())
G_DECLARE_FINAL_TYPE(BnPromisePage, bn_promise_page, BN, PROMISE_PAGE, GtkBox)

/* `test` must outlast it. */
BnPromisePage *bn_promise_page_new(BnRouteTest *test);
