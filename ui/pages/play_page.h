/* The Play page: whether the level can be finished, the walkthrough, and the softlocks. */
#pragma once

#include "ui/pages/report_page.h"

/* `play` is of BnPlayQuery. */
BnReportPage *bn_play_page_new(BnViewState *view_state, BnBackgroundQuery *play);
