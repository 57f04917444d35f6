#define NCURSES_WIDECHAR 1

#include "tui/screen.h"

#include "base/alloc.h"
#include "sys/process.h"
#include "sys/signals.h"
#include "tui/held_stderr.h"
#include "tui/keys.h"

#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* How long the rest of an escape sequence may take, before Esc counts as a key. */
#define ESCAPE_DELAY_MS 50
#define MOST_CELLS_ACROSS 1000
#define DEFAULT_COLOR (-1)

/* Old versions of curses know only one way of the wheel. */
#ifndef BUTTON5_PRESSED
#define BUTTON5_PRESSED 0
#endif

struct color {
    short of_8, of_256;
};

/* The shades of 256 are of middling brightness, so as to show on dark and light backgrounds. */
static const struct ink_look {
    attr_t with_color, without_color;
    struct color front, back; /* {0} is the terminal's own */
} ink_looks[INK_COUNT] = {
    [INK_HEADING] = {A_BOLD, .without_color = A_BOLD},
    [INK_FAINT] = {A_DIM, .without_color = A_DIM},
    [INK_GOOD] = {.front = {COLOR_GREEN, 35}},
    [INK_CAUTION] = {.front = {COLOR_YELLOW, 172}},
    [INK_BAD] = {A_BOLD, A_BOLD, .front = {COLOR_RED, 197}},
    [INK_ACCENT] = {A_BOLD, A_BOLD, .front = {COLOR_CYAN, 32}},
    [INK_CURSOR] = {A_NORMAL, A_REVERSE, {COLOR_BLACK, 16}, {COLOR_CYAN, 116}},
    [INK_TAB] = {A_BOLD, A_BOLD | A_REVERSE, {COLOR_WHITE, 231}, {COLOR_BLUE, 25}},
    [INK_ALARM] = {A_BOLD, A_BOLD | A_REVERSE, {COLOR_WHITE, 231}, {COLOR_RED, 160}},
    [INK_SHARE] = {.front = {COLOR_GREEN, 71}},
    [INK_SHARE + 1] = {.front = {COLOR_BLUE, 32}},
    [INK_SHARE + 2] = {.front = {COLOR_MAGENTA, 134}},
    [INK_SHARE + 3] = {.front = {COLOR_CYAN, 44}},
};

static struct {
    SCREEN *curses;
    bool is_up, has_color, needs_frame;
    int fds[SCREEN_FD_COUNT];
    int fatal_signal;
} screen;

static void take_size(void)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col &&
        resize_term(MIN(size.ws_row, MOST_CELLS_ACROSS), MIN(size.ws_col, MOST_CELLS_ACROSS)) ==
            ERR)
        die_out_of_memory();
    screen_forget();
}

void screen_forget(void)
{
    clearok(curscr, TRUE);
    screen.needs_frame = true;
}

void screen_enter(void)
{
    if (screen.is_up)
        return;
    screen.is_up = true;
    signals_catch();
    held_stderr_begin();
    doupdate();
    take_size();
}

void screen_leave(void)
{
    if (!screen.is_up)
        return;
    screen.is_up = false;
    endwin();
    held_stderr_end();
    signals_release();
}

static short shade(struct color color)
{
    if (color.of_256 == 0)
        return DEFAULT_COLOR;
    return (short)(COLORS == 256 ? color.of_256 : color.of_8);
}

static bool mix_colors(void)
{
    if (!has_colors() || start_color() == ERR || use_default_colors() == ERR)
        return false;
    for (int ink = 1; ink < INK_COUNT; ink++)
        init_pair((short)ink, shade(ink_looks[ink].front), shade(ink_looks[ink].back));
    return true;
}

/* A terminal that terminfo does not know is a new one, such as kitty, WezTerm or Ghostty, and those
 * all understand what xterm does. */
static SCREEN *start_curses(void)
{
    SCREEN *curses = newterm(NULL, stdout, stdin);
    return curses || !process_env("TERM").len ? curses : newterm("xterm-256color", stdout, stdin);
}

bool screen_open(bool wants_color, struct err *err)
{
    if (!signals_open(screen_leave, err))
        return err_wrap(err, "opening the live view");
    screen.fds[0] = STDIN_FILENO;
    screen.fds[1] = signals_fd();
    /* Before curses starts, or it would put in handlers of its own. */
    signals_catch();
    screen.is_up = true;
    screen.curses = start_curses();
    if (!screen.curses || !tigetstr("cup") || atexit(screen_leave)) {
        screen_close();
        err_record(err, ERR_SYSTEM, "this terminal cannot show the live view");
        return err_hint(err, "check TERM, or add -o table for a new report after each change");
    }
    held_stderr_begin();
    screen.has_color = wants_color && mix_colors();
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    mouseinterval(0);
    mousemask(BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    take_size();
    return true;
}

void screen_close(void)
{
    screen_leave();
    if (screen.curses)
        delscreen(screen.curses);
    screen.curses = NULL;
    signals_close();
    if (screen.fatal_signal)
        (void)raise(screen.fatal_signal);
}

const int *screen_fds(void)
{
    return screen.fds;
}

/* SIGHUP does not always come: it may be ignored, or go to the shell alone. */
static bool has_hung_up(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR));
}

bool screen_attend(bool *needs_frame)
{
    for (int number; (number = signals_next());) {
        if (number == SIGWINCH || number == SIGCONT) {
            take_size();
        } else if (number == SIGTSTP) {
            screen_leave();
            (void)raise(SIGTSTP);
            screen_enter();
        } else {
            screen.fatal_signal = number;
        }
    }
    *needs_frame |= screen.needs_frame;
    return !screen.fatal_signal && !has_hung_up();
}

static int wheel_key(void)
{
    MEVENT event;
    if (getmouse(&event) == ERR)
        return PRESS_NONE;
    if (event.bstate & BUTTON4_PRESSED)
        return PRESS_WHEEL_UP;
    return event.bstate & BUTTON5_PRESSED ? PRESS_WHEEL_DOWN : PRESS_NONE;
}

static int key_of(int code)
{
    static const struct {
        int code, key;
    } named[] = {
        {KEY_UP, PRESS_UP},       {KEY_DOWN, PRESS_DOWN},     {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT}, {KEY_PPAGE, PRESS_PAGE_UP}, {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},   {KEY_END, PRESS_END},       {KEY_BTAB, PRESS_BACK_TAB},
        {KEY_ENTER, PRESS_ENTER}, {'\b', PRESS_BACKSPACE},    {KEY_BACKSPACE, PRESS_BACKSPACE},
    };
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].code == code)
            return named[i].key;
    if (code == KEY_MOUSE)
        return wheel_key();
    return code < KEY_MIN ? code : PRESS_NONE;
}

int screen_next_key(void)
{
    for (int code; (code = getch()) != ERR;) {
        int key = key_of(code);
        if (key != PRESS_NONE)
            return key;
    }
    return PRESS_NONE;
}

void screen_prepare(struct canvas *canvas)
{
    canvas_reset(canvas, (size_t)COLS, (size_t)LINES);
    canvas->has_color = screen.has_color;
}

static cchar_t curses_cell(const struct spot *spot)
{
    wchar_t text[SPOT_CODE_POINTS + 1] = {0};
    for (size_t i = 0; i < SPOT_CODE_POINTS; i++)
        text[i] = (wchar_t)spot->code_points[i];
    const struct ink_look *ink_look = &ink_looks[spot->ink];
    cchar_t cell;
    if (screen.has_color)
        setcchar(&cell, text, ink_look->with_color, (short)spot->ink, NULL);
    else
        setcchar(&cell, text, ink_look->without_color, 0, NULL);
    return cell;
}

void screen_show(const struct canvas *canvas)
{
    erase();
    for (size_t y = 0; y < canvas->height; y++) {
        for (size_t x = 0; x < canvas->width; x++) {
            const struct spot *spot = canvas_at(canvas, x, y);
            if (spot->code_points[0] == 0 || (spot->code_points[0] == ' ' && !spot->ink))
                continue;
            cchar_t cell = curses_cell(spot);
            mvadd_wch((int)y, (int)x, &cell);
        }
    }
    refresh();
    screen.needs_frame = false;
}
