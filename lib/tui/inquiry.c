#include "tui/inquiry.h"

#include "base/alloc.h"

#include <stdlib.h>

struct inquiry {
    enum page page;
    struct subject about;
    struct world world; /* a copy, since the event loop goes on setting its clocks */
    struct sheet sheet;
    bool is_outdated;
    struct inquiry *next_dropped;
};

static struct inquiry *inquiry_new(enum page page, const struct subject *about,
                                   const struct sheet *asking)
{
    struct inquiry *inquiry = xmalloc(sizeof *inquiry);
    *inquiry = (struct inquiry){page, .world = *asking->world};
    inquiry->sheet = (struct sheet){.world = &inquiry->world, .question = asking->question};
    inquiry->about = subject_copy(&inquiry->sheet.arena, about);
    return inquiry;
}

static void inquiry_free(struct inquiry *inquiry)
{
    if (inquiry)
        arena_free(&inquiry->sheet.arena);
    free(inquiry);
}

static void ask(void *context)
{
    struct inquiry *inquiry = context;
    inquiry->sheet.question(&inquiry->sheet, &inquiry->about);
}

static bool is_about(const struct inquiry *inquiry, enum page page, const struct subject *about)
{
    return inquiry && inquiry->page == page && subject_compare(&inquiry->about, about) == 0;
}

static void set_answer(struct inquiries *inquiries, enum page page, struct inquiry *inquiry)
{
    struct inquiry *last = inquiries->answered[page];
    if (last) {
        last->next_dropped = inquiries->dropped;
        inquiries->dropped = last;
    }
    inquiries->answered[page] = inquiry;
}

static void begin(struct inquiries *inquiries, struct inquiry *inquiry)
{
    inquiry->sheet.is_called_off = &inquiries->worker.is_called_off;
    if (!world_is_small(&inquiry->world) && worker_start(&inquiries->worker, ask, inquiry)) {
        inquiries->under_way = inquiry;
        return;
    }
    inquiry->sheet.is_called_off = NULL;
    ask(inquiry);
    set_answer(inquiries, inquiry->page, inquiry);
}

void inquiries_consult(struct inquiries *inquiries, enum page page, const struct subject *about,
                       struct sheet *sheet)
{
    struct inquiry *const *answer = &inquiries->answered[page];
    if (!is_about(*answer, page, about) || (*answer)->is_outdated) {
        if (inquiries->under_way && !is_about(inquiries->under_way, page, about))
            worker_call_off(&inquiries->worker);
        if (!inquiries->under_way && !sheet->world->is_changing)
            begin(inquiries, inquiry_new(page, about, sheet));
    }

    bool has_answer = is_about(*answer, page, about);
    sheet->awaits_answer = !has_answer || (*answer)->is_outdated;
    if (has_answer)
        sheet_take_answer(sheet, &(*answer)->sheet);
    else
        sheet->if_empty = SHEET_IS_COMING;
}

bool inquiries_collect(struct inquiries *inquiries)
{
    if (!worker_collect(&inquiries->worker))
        return false;
    if (atomic_load(&inquiries->worker.is_called_off))
        inquiry_free(inquiries->under_way);
    else
        set_answer(inquiries, inquiries->under_way->page, inquiries->under_way);
    inquiries->under_way = NULL;
    return true;
}

void inquiries_outdate(struct inquiries *inquiries, enum page tab, enum page page)
{
    for (enum page each = 0; each < PAGE_COUNT; each++) {
        if (each != tab && each != page)
            set_answer(inquiries, each, NULL);
        else if (inquiries->answered[each])
            inquiries->answered[each]->is_outdated = true;
    }
}

void inquiries_sweep(struct inquiries *inquiries)
{
    while (inquiries->dropped) {
        struct inquiry *inquiry = inquiries->dropped;
        inquiries->dropped = inquiry->next_dropped;
        inquiry_free(inquiry);
    }
}

void inquiries_free(struct inquiries *inquiries)
{
    worker_stop(&inquiries->worker);
    inquiry_free(inquiries->under_way);
    inquiries_sweep(inquiries);
    for (enum page page = 0; page < PAGE_COUNT; page++)
        inquiry_free(inquiries->answered[page]);
}
