/* The Reach page: what the chosen agent cannot get to from the player's start. */
#pragma once

#include "ui/pages/report_page.h"

BnReportPage *bn_reach_page_new(BnViewState *view_state);
