#include "cli/live.h"

#include "cli/live_update.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "tui/frame.h"
#include "tui/keys.h"
#include "tui/recount.h"
#include "tui/screen.h"

#include <time.h>

/* Each update owes a rest of so many times what it cost, in which changes gather. Some rest may
 * stay owed, and only a part of that is taken at once. So an occasional change never has to wait,
 * and one costly update among cheap ones leaves no gap. */
#define REST_FACTOR 50
#define REST_CREDIT_MS 1500
#define REST_PARTS 8
#define LEAST_REST_MS 50
#define MOST_REST_MS 2000

/* To wake for an event costs more than to read it, so during a rest they are read in batches. */
#define BATCH_MS 100

/* Some findings depend on the time alone. */
#define LEDGER_LIFE_MS 30000

/* How often to see whether work on a second thread has ended. */
#define WORK_CHECK_MS 5

/* A key's frame, and the keys after it, wait so long for its page to be drafted. */
#define DRAFT_PATIENCE_MS 30

#define MS_PER_SECOND 1000

/* An update goes through these in turn. In all but a huge cluster, only a question takes a while.
 */
enum phase {
    PHASE_RESTING,
    PHASE_ACCOUNTING,
    PHASE_DRAFTING, /* the page on show is still of the last report */
    PHASE_ASKING,
};

struct live {
    struct run *run;

    struct updater updater;
    struct changes changes;
    struct world world;
    struct recount recount;
    struct browser browser;
    struct canvas canvas;

    enum phase phase;
    clock_t began_clock; /* the processor time at which the update began */
    int64_t accounted_at_ms, owes_until_ms, rests_until_ms, ticks_at_ms, patient_until_ms;
    bool needs_frame;
};

static bool take_report(struct live *live)
{
    if (!update_collect(&live->updater, &live->world, &live->changes))
        return false;
    recount_outdate(&live->recount, &live->world);
    live->accounted_at_ms = clock_monotonic_ms();
    return true;
}

static void draw(struct live *live)
{
    int64_t now_ms = clock_monotonic_ms();
    struct source_status status = source_status(live->run->source);
    struct world *world = &live->world;
    world->stale_reason = status.stale_reason;
    world->stale_seconds = status.stale_since_ms
                               ? amount_of((now_ms - status.stale_since_ms) / MS_PER_SECOND)
                               : AMOUNT_UNKNOWN;
    if (!world->is_static) {
        bool is_current = !status.stale_since_ms && !live->browser.is_paused;
        changes_sample(&live->changes, is_current ? model_permille(&world->supply) : AMOUNT_UNKNOWN,
                       now_ms);
        world->seconds_on = (now_ms - live->accounted_at_ms) / MS_PER_SECOND;
        live->ticks_at_ms = now_ms + MS_PER_SECOND;
    }
    screen_prepare(&live->canvas);
    frame_draw(&live->canvas, &live->browser);
    screen_show(&live->canvas);
    live->needs_frame = false;
    live->patient_until_ms = 0;
}

/* Processor time decides how long changes gather, so that a busy machine does not make the view
 * slower still. */
static void take_rest(struct live *live)
{
    int64_t now_ms = clock_monotonic_ms();
    int64_t rest_ms = (int64_t)(clock() - live->began_clock) * REST_FACTOR * MS_PER_SECOND /
                      (int64_t)CLOCKS_PER_SEC;
    int64_t owed_ms = MAX(live->owes_until_ms - now_ms, 0) + rest_ms;
    owed_ms = MIN(owed_ms, REST_CREDIT_MS + MOST_REST_MS);
    live->owes_until_ms = now_ms + owed_ms;
    rest_ms = MAX(owed_ms / REST_PARTS, owed_ms - REST_CREDIT_MS);
    live->rests_until_ms = now_ms + MAX(rest_ms, LEAST_REST_MS);
}

static bool is_working(const struct live *live)
{
    return live->phase != PHASE_RESTING || browser_is_working(&live->browser) ||
           live->recount.worker.is_busy;
}

static int64_t update_due_ms(const struct live *live)
{
    if (live->browser.is_paused || live->world.is_static || is_working(live))
        return CLOCK_NEVER;
    return source_status(live->run->source).has_changes ? live->rests_until_ms
                                                        : live->accounted_at_ms + LEDGER_LIFE_MS;
}

static void advance_update(struct live *live, int64_t now_ms)
{
    struct browser *browser = &live->browser;
    if (now_ms >= update_due_ms(live)) {
        live->began_clock = clock();
        source_apply(live->run->source);
        update_begin(&live->updater, &live->world);
        live->phase = PHASE_ACCOUNTING;
    }
    if (live->phase == PHASE_ACCOUNTING && !browser_is_drafting(browser) && take_report(live)) {
        browser_refresh(browser);
        live->phase = PHASE_DRAFTING;
    }
    if (live->phase == PHASE_DRAFTING && !browser_is_drafting(browser)) {
        update_finish(&live->updater);
        live->needs_frame = true;
        live->phase = PHASE_ASKING;
    }
}

static bool awaits_draft(const struct live *live)
{
    return browser_is_drafting(&live->browser) && clock_monotonic_ms() < live->patient_until_ms;
}

static void read_keys(struct live *live)
{
    for (int key; !live->browser.wants_out && !awaits_draft(live) &&
                  (key = screen_next_key()) != PRESS_NONE;) {
        if (action_of_key(key) == ACTION_REDRAW)
            screen_forget();
        if (live->patient_until_ms == 0)
            live->patient_until_ms = clock_monotonic_ms() + DRAFT_PATIENCE_MS;
        browser_press(&live->browser, key);
        live->needs_frame = true;
    }
}

static void await_news(struct live *live)
{
    struct source *source = live->run->source;
    int64_t now_ms = clock_monotonic_ms(), due_ms = update_due_ms(live);
    bool is_gathering = due_ms != CLOCK_NEVER && source_status(source).has_changes;
    due_ms =
        is_working(live) ? now_ms + WORK_CHECK_MS : MIN(due_ms, recount_due_ms(&live->recount));
    if (awaits_draft(live)) {
        source_wait(source, NULL, 0, due_ms);
    } else if (is_gathering) {
        due_ms = MIN(due_ms, now_ms + BATCH_MS);
        file_is_readable_by(screen_fds(), SCREEN_FD_COUNT, MIN(due_ms, live->ticks_at_ms));
        source_wait(source, NULL, 0, now_ms);
    } else {
        source_wait(source, screen_fds(), SCREEN_FD_COUNT, MIN(due_ms, live->ticks_at_ms));
    }
}

static void serve(struct live *live)
{
    while (screen_attend(&live->needs_frame)) {
        live->needs_frame |= browser_attend(&live->browser);
        read_keys(live);
        if (live->browser.wants_out)
            return;
        int64_t now_ms = clock_monotonic_ms();
        /* A count takes its own rest, so that no change has to wait for that. */
        live->needs_frame |= recount_attend(&live->recount, &live->world, now_ms);
        advance_update(live, now_ms);
        if ((live->needs_frame || now_ms >= live->ticks_at_ms) && !awaits_draft(live))
            draw(live);
        if (live->phase == PHASE_ASKING && !browser_is_working(&live->browser)) {
            take_rest(live);
            live->phase = PHASE_RESTING;
        }
        await_news(live);
    }
}

enum exit_status live_run(struct run *run)
{
    struct live live = {run, .ticks_at_ms = CLOCK_NEVER};
    live.updater = (struct updater){run->snapshots, &run->options.schemes, &run->asked,
                                    .unit = run->options.unit};
    live.world = (struct world){
        .changes = &live.changes,
        .unit = run->options.unit,
        .is_static = source_status(run->source).is_static,
    };
    world_set_labels(&live.world, run->arena, run->label_columns);
    update_begin(&live.updater, &live.world);
    take_report(&live);
    update_finish(&live.updater);
    struct err err = live.world.report->failure;
    if (err.kind || !screen_open(run->look.has_color, &err)) {
        updater_free(&live.updater);
        return fail_with(&err);
    }
    source_set_login_hooks(run->source, (struct login_hooks){screen_leave, screen_enter});
    browser_open(&live.browser, &live.world, run->tab, run->order);
    serve(&live);

    screen_close();
    worker_stop(&live.recount.worker);
    browser_free(&live.browser);
    updater_free(&live.updater);
    changes_free(&live.changes);
    canvas_free(&live.canvas);
    return EXIT_ANSWERED;
}
