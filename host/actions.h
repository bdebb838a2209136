/* The window's "edit" actions and their keys:
 *
 *   edit.undo, edit.redo                Ctrl+Z; Ctrl+Shift+Z or Ctrl+Y
 *   edit.select-all, edit.select-none   Ctrl+A; Ctrl+Shift+A
 *   edit.duplicate, edit.delete         Ctrl+D; Delete or Backspace
 *   edit.frame                          Ctrl+U
 *   edit.back                           Esc: cancels a drag, else stops drawing, else deselects
 *   edit.mode                           R room, Shift+R air, B solid, E detail, L water, P place
 *   edit.nudge                          arrows; Alt+Up and Alt+Down raise and lower
 *   edit.turn                           comma and full stop by 15°; Alt+Left and Alt+Right by 90°
 *   edit.scale                          plus and minus, for props
 *   edit.grid                           [ finer, ] coarser
 *   edit.focus                          gives the keyboard back to the viewport */
#pragma once

#include "host/viewport.h"

void bn_actions_attach(GtkWindow *window, BnViewport *viewport, BnEditor *editor);
