/* The button in the editor's header that counts the problems. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/problems.h"
#include "ui/widgets/common.h"

BnIcon bn_severity_icon(BnSeverity severity);

/* A GtkButton. `problems` must outlast it. */
GtkWidget *bn_problem_count_new(BnProblems *problems);
