/* What the window shows until a map is open: ways to make one, the sample, and recent maps. */
#pragma once

#include <adwaita.h>

#define BN_TYPE_START_PAGE (bn_start_page_get_type())
G_DECLARE_FINAL_TYPE(BnStartPage, bn_start_page, BN, START_PAGE, AdwBin)

/* `games` and `choice` are those of game_choice.h, and `recent` is the menu of recent maps. */
void bn_start_page_attach(BnStartPage *self, GMenuModel *games, GAction *choice,
                          GMenuModel *recent);
