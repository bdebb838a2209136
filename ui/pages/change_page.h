/* The Changes page: what the edits since the map was opened or saved did to each agent. */
#pragma once

#include "ui/pages/report_page.h"

BnReportPage *bn_change_page_new(BnViewState *view_state);
