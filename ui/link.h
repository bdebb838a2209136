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
