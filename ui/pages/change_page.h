/* The Changes page: what the edits, or another editor's last save, lost and gained. */
#pragma once

#include "ui/model/changes.h"
#include "ui/pages/report_page.h"

/* The first location in its list is the player's worst loss, if there is any. */
BnReportPage *bn_change_page_new(BnChanges *changes);
