/* The Problems page: every problem with what can be done about it, and the build's figures. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/problems.h"
#include "ui/model/route_test.h"

#define BN_TYPE_PROBLEM_PAGE (bn_problem_page_get_type())
G_DECLARE_FINAL_TYPE(BnProblemPage, bn_problem_page, BN, PROBLEM_PAGE, GtkBox)

/* Both must outlast it. `test` shows the route of a broken promise. */
BnProblemPage *bn_problem_page_new(BnProblems *problems, BnRouteTest *test);
