/* What the classic tables have no place for, as short notes that name the command to run. */
#ifndef RENDER_CLASSIC_NOTES_H
#define RENDER_CLASSIC_NOTES_H

#include "model/ledger.h"
#include "render/look.h"

str_list classic_notes(struct arena *arena, const struct ledger *ledger, const struct look *look);

#endif
