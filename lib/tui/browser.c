#include "tui/browser.h"

#include "tui/keys.h"

struct page_state *browser_page(struct browser *browser)
{
    return browser->depth ? &browser->opened[browser->depth - 1] : &browser->tabs[browser->tab];
}

struct str page_filter(const struct page_state *state)
{
    return (struct str){state->filter, state->filter_len};
}

const struct row *browser_row(struct browser *browser)
{
    row_list rows = browser->sheet.table.rows;
    return rows.len ? &rows.items[browser_page(browser)->cursor] : NULL;
}

static void select_row(struct browser *browser, size_t index)
{
    struct page_state *state = browser_page(browser);
    row_list rows = browser->sheet.table.rows;
    state->cursor = rows.len ? MIN(index, rows.len - 1) : 0;
    if (rows.len == 0)
        return;

    struct arena arena = {0};
    struct subject selected = subject_of_row(&rows.items[state->cursor]);
    state->selected = subject_copy(&arena, &selected);
    state->about = subject_copy(&arena, &state->about);
    arena_free(&state->arena);
    state->arena = arena;
    /* At the head of a log, one wants to see what comes in. */
    state->has_selected = state->page != PAGE_CHANGES || state->cursor > 0;
}

static bool is_same_pod(const struct subject *a, const struct subject *b)
{
    return a->pod.len && str_equal(a->pod, b->pod) && str_equal(a->namespace, b->namespace) &&
           str_equal(a->context, b->context) && str_equal(a->topic, b->topic);
}

/* The selected row; or its pod's, since a pod may get a node; or whatever has taken its place. */
static size_t find_selected(const struct page_state *state, row_list rows)
{
    size_t found = state->cursor;
    for (size_t i = 0; state->has_selected && i < rows.len; i++) {
        struct subject subject = subject_of_row(&rows.items[i]);
        if (subject_compare(&subject, &state->selected) == 0)
            return i;
        if (is_same_pod(&subject, &state->selected))
            found = i;
    }
    return found;
}

/* shown.len if the rows are in their own order. */
static size_t sorted_column(const struct sheet *sheet, struct sort_order order)
{
    size_t index = 0;
    while (index < sheet->shown.len && sheet->shown.items[index].column != order.column)
        index++;
    return index;
}

static void show_draft(struct browser *browser)
{
    struct page_state *state = browser_page(browser);
    browser->sheet = draft_accept(&browser->draft);
    browser->all_row_count = browser->draft.accepted->table.rows.len;
    inquiries_sweep(&browser->inquiries);

    /* Once scrolled, the cursor keeps its line on the screen as well as its object. */
    size_t line = state->cursor - MIN(state->viewport.top, state->cursor);
    select_row(browser, find_selected(state, browser->sheet.table.rows));
    if (state->viewport.top)
        state->viewport.top = state->cursor - MIN(line, state->cursor);
}

/* By name, since an order may come from --sort-by. A page may also change its columns, as that of a
 * pod does when the pod gets a node. */
static struct sort_order order_in(const struct sheet *sheet, struct sort_order order)
{
    if (!order.column || sorted_column(sheet, order) < sheet->shown.len)
        return order;
    FOR_EACH (const struct shown_column, shown, sheet->shown)
        if (str_is(str_from(shown->column->name), order.column->name))
            return (struct sort_order){shown->column, order.is_descending};
    return (struct sort_order){0};
}

/* Takes the draft as far as it goes without waiting. */
static void advance(struct browser *browser)
{
    struct page_state *state = browser_page(browser);
    struct sheet_draft *draft = &browser->draft;
    while (!draft->worker.is_busy) {
        if (browser->needs_fill) {
            browser->needs_fill = false;
            draft_fill(draft, browser->world, state->page, &state->about);
        } else if (draft->step == DRAFT_FILL) {
            if (draft->filled->question)
                inquiries_consult(&browser->inquiries, state->page, &state->about, draft->filled);
            state->order = order_in(draft->filled, state->order);
            browser->needs_arranging = false;
            draft_arrange(draft, page_filter(state), state->order);
        } else if (browser->needs_arranging) {
            browser->needs_arranging = false;
            draft_arrange(draft, page_filter(state), state->order);
        } else if (draft->step == DRAFT_ARRANGE) {
            show_draft(browser);
        } else {
            return;
        }
    }
}

/* Filters and sorts afresh, without asking the page's question again. */
static void arrange(struct browser *browser)
{
    browser->needs_arranging = true;
    advance(browser);
}

static void fill_page(struct browser *browser)
{
    browser->needs_fill = true;
    advance(browser);
}

/* For a page that has just become the current one. */
static void turn_page(struct browser *browser)
{
    browser->sheet = (struct sheet){.world = browser->world, .if_empty = SHEET_IS_COMING};
    browser->all_row_count = 0;
    fill_page(browser);
}

void browser_refresh(struct browser *browser)
{
    inquiries_outdate(&browser->inquiries, browser->tab, browser_page(browser)->page);
    fill_page(browser);
}

bool browser_is_working(const struct browser *browser)
{
    return browser->inquiries.under_way || browser_is_drafting(browser);
}

bool browser_is_drafting(const struct browser *browser)
{
    return browser->draft.worker.is_busy;
}

bool browser_attend(struct browser *browser)
{
    bool has_answer = inquiries_collect(&browser->inquiries);
    if (!worker_collect(&browser->draft.worker) && !has_answer)
        return false;
    browser->needs_fill |= has_answer;
    advance(browser);
    return true;
}

void browser_open(struct browser *browser, const struct world *world, enum page tab,
                  struct sort_order order)
{
    *browser = (struct browser){.world = world, .tab = tab};
    for (enum page page = 0; page < TAB_COUNT; page++)
        browser->tabs[page].page = page;
    browser->tabs[tab].order = order;
    turn_page(browser);
}

static void close_page(struct browser *browser)
{
    arena_free(&browser->opened[--browser->depth].arena);
}

static void open_row(struct browser *browser)
{
    const struct page_state *from = browser_page(browser);
    struct page_state state = {.page = page_behind(from->page, &from->selected)};
    if (!browser_row(browser) || state.page == PAGE_COUNT)
        return;
    state.about = subject_copy(&state.arena, &from->selected);
    /* Pods lead to cards and cards to pods without end. */
    if (browser->depth == BROWSER_MAX_DEPTH)
        close_page(browser);
    browser->opened[browser->depth++] = state;
    turn_page(browser);
}

static void go_back(struct browser *browser)
{
    struct page_state *state = browser_page(browser);
    if (state->filter_len) {
        state->filter_len = 0;
        arrange(browser);
    } else if (browser->depth) {
        close_page(browser);
        turn_page(browser);
    }
}

static void go_to_tab(struct browser *browser, int tab)
{
    while (browser->depth)
        close_page(browser);
    browser->tab = (enum page)((tab + TAB_COUNT) % TAB_COUNT);
    turn_page(browser);
}

static void sort_by(struct browser *browser, size_t index, bool is_descending)
{
    struct page_state *state = browser_page(browser);
    if (browser->sheet.shown.len == 0)
        return;
    state->order = (struct sort_order){0};
    if (index < browser->sheet.shown.len)
        state->order = (struct sort_order){browser->sheet.shown.items[index].column, is_descending};
    state->cursor = 0;
    state->has_selected = false;
    arrange(browser);
}

static bool is_filled(const struct sheet *sheet, const struct column *column)
{
    struct arena scratch = {0};
    bool is_known = false;
    for (size_t i = 0; i < sheet->table.rows.len && !is_known; i++) {
        struct cell cell = sheet_cell(&scratch, sheet, column, &sheet->table.rows.items[i]);
        is_known = cell_is_known(column->kind, &cell);
    }
    arena_free(&scratch);
    return is_known;
}

/* After the last column comes the table's own order. Amounts start with the largest. */
static void sort_by_next(struct browser *browser)
{
    const struct sheet *sheet = &browser->sheet;
    size_t count = sheet->shown.len;
    size_t next = (sorted_column(sheet, browser_page(browser)->order) + 1) % (count + 1);
    while (next < count && !is_filled(sheet, sheet->shown.items[next].column))
        next++;
    sort_by(browser, next, next < count && sheet->shown.items[next].column->kind != CELL_TEXT);
}

static void reverse_order(struct browser *browser)
{
    struct sort_order order = browser_page(browser)->order;
    sort_by(browser, order.column ? sorted_column(&browser->sheet, order) : 0,
            !order.is_descending);
}

static size_t moved(size_t from, enum action action, size_t page)
{
    switch (action) {
    case ACTION_DOWN:
        return from + 1;
    case ACTION_UP:
        return from - MIN(from, 1);
    case ACTION_PAGE_DOWN:
        return from + page;
    case ACTION_PAGE_UP:
        return from - MIN(from, page);
    case ACTION_FIRST:
        return 0;
    case ACTION_LAST:
        return SIZE_MAX / 2;
    default:
        return from;
    }
}

static void move_cursor(struct browser *browser, enum action action)
{
    struct page_state *state = browser_page(browser);
    struct viewport *viewport = &state->viewport;
    size_t page = MAX(viewport->rows_shown, 1);
    if (action == ACTION_PAGE_DOWN || action == ACTION_PAGE_UP)
        viewport->top = moved(viewport->top, action, page);
    select_row(browser, moved(state->cursor, action, page));
}

static void erase_character(struct page_state *state)
{
    while (state->filter_len && (state->filter[--state->filter_len] & 0xC0) == 0x80)
        continue;
}

static void type_filter(struct browser *browser, int key)
{
    struct page_state *state = browser_page(browser);
    size_t last_len = state->filter_len;
    browser->is_typing = key != PRESS_ENTER && key != PRESS_ESCAPE;
    if (key == PRESS_ESCAPE || key == CONTROL('U'))
        state->filter_len = 0;
    else if (key == PRESS_BACKSPACE)
        erase_character(state);
    else if (key >= PRESS_UP)
        move_cursor(browser, action_of_key(key));
    else if (key >= ' ' && state->filter_len < FILTER_MAX_BYTES)
        state->filter[state->filter_len++] = (char)key;
    if (state->filter_len != last_len)
        arrange(browser);
}

static void press_in_help(struct browser *browser, enum action action)
{
    if (action == ACTION_HELP || action == ACTION_BACK || action == ACTION_OPEN)
        browser->shows_help = false;
    browser->wants_out = action == ACTION_QUIT;
    browser->help_top = moved(browser->help_top, action, bindings.len / 2);
}

static void press_in_table(struct browser *browser, int key)
{
    enum action action = action_of_key(key);
    switch (action) {
    case ACTION_OPEN:
        open_row(browser);
        break;
    case ACTION_BACK:
        go_back(browser);
        break;
    case ACTION_NEXT_TAB:
        go_to_tab(browser, (int)browser->tab + 1);
        break;
    case ACTION_PREVIOUS_TAB:
        go_to_tab(browser, (int)browser->tab - 1);
        break;
    case ACTION_GO_TO_TAB:
        go_to_tab(browser, (int)(strchr(TAB_KEYS, key) - TAB_KEYS));
        break;
    case ACTION_FILTER:
        browser->is_typing = true;
        break;
    case ACTION_SORT:
        sort_by_next(browser);
        break;
    case ACTION_REVERSE:
        reverse_order(browser);
        break;
    case ACTION_PAUSE:
        browser->is_paused = !browser->is_paused && !browser->world->is_static;
        break;
    case ACTION_HELP:
        browser->shows_help = true;
        browser->help_top = 0;
        break;
    case ACTION_QUIT:
        browser->wants_out = true;
        break;
    default:
        move_cursor(browser, action);
    }
}

void browser_press(struct browser *browser, int key)
{
    if (browser->is_typing)
        type_filter(browser, key);
    else if (browser->shows_help)
        press_in_help(browser, action_of_key(key));
    else
        press_in_table(browser, key);
}

void browser_free(struct browser *browser)
{
    draft_free(&browser->draft);
    inquiries_free(&browser->inquiries);
    while (browser->depth)
        close_page(browser);
    for (enum page page = 0; page < TAB_COUNT; page++)
        arena_free(&browser->tabs[page].arena);
}
