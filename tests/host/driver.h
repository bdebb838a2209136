/* Drives the real editor on the test's own X server, in map coordinates instead of pixels. It keeps
 * a copy of the editor's camera: a test that moves the editor's must move the copy to match. */
#pragma once

#include <gio/gio.h>

#include "host/render/camera.h"
#include "tests/host/screen.h"

#define SAMPLE_MAP SOURCE_ROOT "/data/samples/undercroft.map"

/* `arguments` end with NULL. Returns once the level is drawn. */
void driver_open(const char *map_path, const char *const *arguments);

/* With no map. Only what finds widgets works then. */
void driver_open_start_page(const char *const *arguments);

/* Quits by key, and checks that the editor exits with status 0. If BRUSHNAV_SCREENSHOTS names a
 * folder, the last screenshot is first saved there under the test's name. */
void driver_close(void);

/* Only starts the editor, for tests of what it prints. */
GSubprocess *driver_spawn(const char *map_path, const char *const *arguments,
                          GSubprocessFlags flags);

/* Presses the view's key while the whole level is in view. */
void driver_use_view(BnView view);
BnCamera *driver_camera(void);
BnVec2 driver_pixel_of(BnVec3 point);

/* Waits until a colour near 0xRRGGBB is drawn at a point of the map, or is no longer drawn there.
 */
void driver_expect(BnVec3 point, guint32 colour);
void driver_expect_gone(BnVec3 point, guint32 colour);

/* ---- The mouse in the viewport. Hold a modifier around these with screen_key. ---- */

void driver_click(BnVec3 point);
void driver_drag(BnVec3 from, BnVec3 to);

/* A drag whose button stays down until driver_drop. */
void driver_hold_drag(BnVec3 from, BnVec3 to);
void driver_drop(void);

/* ---- Widgets ----
 * A `name` is a widget's accessible name or, failing that, a label's text, in which * stands for
 * anything. Each call waits for the widget to be shown, and scrolls to it. */

void driver_press(const char *name);

/* Clicks an entry, types over what it holds, and presses Enter. */
void driver_fill(const char *name, const char *text);

/* Selects what the outline's search finds, and leaves the outline shown or hidden as it was. */
void driver_select(const char *words);

/* The outline is hidden at first. Call this while the whole level is in view, as the viewport's
 * size changes. */
void driver_show_outline(bool shown);

/* On the screen. */
BnRect driver_bounds_of(const char *name);

void driver_expect_widget(const char *name);
void driver_expect_no_widget(const char *name);

/* What an entry or label holds; "on" or "off" for a check button. */
void driver_expect_text(const char *name, const char *text);

/* ---- The file ---- */

/* Saves by key until the whole file matches `pattern`, in which * stands for anything. */
void driver_expect_saved(const char *pattern);
