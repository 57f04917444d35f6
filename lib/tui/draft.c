#include "tui/draft.h"

#include "base/alloc.h"

#include <stdlib.h>

static void sheet_free(struct sheet *sheet)
{
    if (sheet)
        arena_free(&sheet->arena);
    free(sheet);
}

static const struct sheet *newest_sheet(const struct sheet_draft *draft)
{
    return draft->filled ? draft->filled : draft->accepted;
}

static void begin(struct sheet_draft *draft, enum draft_step step, void (*run)(void *context))
{
    draft->step = step;
    if (!newest_sheet(draft)->world->is_huge || !worker_start(&draft->worker, run, draft))
        run(draft);
}

static void fill(void *context)
{
    struct sheet_draft *draft = context;
    page_fill(draft->page, &draft->about, draft->filled);
}

void draft_fill(struct sheet_draft *draft, const struct world *world, enum page page,
                const struct subject *about)
{
    sheet_free(draft->filled);
    draft->filled = xmalloc(sizeof *draft->filled);
    *draft->filled = (struct sheet){.world = world};
    draft->page = page;
    draft->about = subject_copy(&draft->filled->arena, about);
    begin(draft, DRAFT_FILL, fill);
}

static void arrange(void *context)
{
    struct sheet_draft *draft = context;
    const struct sheet *sheet = newest_sheet(draft);
    struct table table = sheet->table;
    if (draft->filter.len || draft->order.column)
        table.rows = sheet_filter(&draft->arena, sheet, draft->filter);
    table_sort(&table, draft->order);
    draft->rows = table.rows;
}

void draft_arrange(struct sheet_draft *draft, struct str filter, struct sort_order order)
{
    arena_free(&draft->arena);
    draft->filter = str_copy(&draft->arena, filter);
    draft->order = order;
    begin(draft, DRAFT_ARRANGE, arrange);
}

struct sheet draft_accept(struct sheet_draft *draft)
{
    if (draft->filled) {
        sheet_free(draft->accepted);
        draft->accepted = draft->filled;
        draft->filled = NULL;
    }
    arena_free(&draft->accepted_arena);
    arena_absorb(&draft->accepted_arena, &draft->arena);
    draft->step = DRAFT_NONE;

    struct sheet shown = *draft->accepted;
    shown.arena = (struct arena){0};
    shown.table.rows = draft->rows;
    return shown;
}

void draft_free(struct sheet_draft *draft)
{
    worker_stop(&draft->worker);
    sheet_free(draft->filled);
    sheet_free(draft->accepted);
    arena_free(&draft->arena);
    arena_free(&draft->accepted_arena);
}
