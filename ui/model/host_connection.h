/* The editor that has loaded the addon, and its tables. */
#pragma once

#include "host/addon.h"

typedef struct BnEditorLink {
    BnHost *host;
    const BnMapTable *map;
    const BnEditTable *edit;
    const BnEntityTable *entities;
    const BnToolTable *tools;
    const BnViewTable *view;
} BnEditorLink;

static inline bool bn_link_is_read_only(const BnEditorLink *link) {
    return link->edit->is_read_only(link->host);
}
