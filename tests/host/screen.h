/* An X server of the test's own, with a real mouse and keyboard. A failure fails the test. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "geom/vec.h"

enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 800 };
enum { LEFT_BUTTON = 1, MIDDLE_BUTTON, RIGHT_BUTTON, WHEEL_UP, WHEEL_DOWN };

/* Repeats until `condition` holds. The limit only ends a test that will never pass. */
#define WAIT_UNTIL(condition, ...)                                                                 \
    for (gint64 limit = g_get_monotonic_time() + 40 * G_TIME_SPAN_SECOND; !(condition);            \
         g_usleep(30 * G_TIME_SPAN_MILLISECOND))                                                   \
    ck_assert_msg(g_get_monotonic_time() < limit, __VA_ARGS__)

/* Sets DISPLAY, and keeps programs away from the user's own desktop and folders. */
void screen_start(void);
void screen_stop(void);

/* Focuses a window, since there is no window manager to do it. False if no window with this title
 * is shown yet. */
bool screen_focus(const char *title);

void screen_move(BnVec2 pixel);
void screen_button(int button, bool down);
void screen_click(int button);
/* `name` is an X keysym, such as "w" or "Home". */
void screen_key(const char *name, bool down);
/* One key, or several held together as in "Control_L+z". */
void screen_tap(const char *names);
/* Types printable ASCII text. */
void screen_type(const char *text);

/* Where a pixel of an X window is on the screen. The window must still be there. */
BnVec2 screen_pixel_in(unsigned long window, int x, int y);

/* Takes the screenshot that the next three functions read. */
void screen_capture(void);
/* 0xRRGGBB, and black beyond the screen. */
guint32 screen_pixel(int x, int y);
/* The pixels of exactly this colour; `high` is one past the last. */
BnRect screen_bounds_of(guint32 colour);
void screen_save(const char *png_path);
