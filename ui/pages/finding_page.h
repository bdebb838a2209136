/* The Findings page: the playtest's warnings and notes, and the button that marks one as intended.
 */
#pragma once

#include "ui/pages/report_page.h"

/* `play` is of BnPlayQuery. */
BnReportPage *bn_finding_page_new(BnViewState *view_state, BnBackgroundQuery *play);
