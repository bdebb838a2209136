/* The Route page. While it is shown, clicks on the ground place the ends of the route test. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/crowd_test.h"

#define BN_TYPE_ROUTE_PAGE (bn_route_page_get_type())
G_DECLARE_FINAL_TYPE(BnRoutePage, bn_route_page, BN, ROUTE_PAGE, GtkBox)

/* `crowd` and its route test must outlast it. */
BnRoutePage *bn_route_page_new(BnCrowdTest *crowd);
