#include "cli/console.h"

#include "render/prose.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "sys/output.h"
#include "sys/process.h"
#include "text/style.h"
#include "text/terminal.h"

#include <unistd.h>

#define NO_TERMINAL (-1)
#define WARNING "warning:"
#define NOTE "note:"
#define CONTINUATION_INDENT 2
#define PROGRESS_DELAY_MS 500
#define PROGRESS_INTERVAL_MS 100

/* There is one stderr, so there is one state of it. */
static struct {
    bool has_color;
    int64_t progress_due_ms;
    size_t progress_width; /* of the line that is on show */
    unsigned progress_ticks;
} screen = {.progress_due_ms = CLOCK_NEVER};

static bool wants_color(enum color_mode mode, int fd)
{
    if (mode != COLOR_AUTOMATIC)
        return mode == COLOR_ALWAYS;
    return isatty(fd) && process_env("NO_COLOR").len == 0 && !str_is(process_env("TERM"), "dumb");
}

struct look console_look(const struct options *options)
{
    screen.has_color = isatty(STDERR_FILENO) && wants_color(options->color, STDERR_FILENO);
    bool is_markdown = options->output == OUTPUT_MARKDOWN;
    int fd = options->output_file.len || is_markdown ? NO_TERMINAL : STDOUT_FILENO;
    struct source_flags none = {0};
    return (struct look){
        .width = process_terminal_width(fd),
        .has_color = !is_markdown && wants_color(options->color, fd),
        .hides_headers = options->no_headers,
        .is_wide = options->output == OUTPUT_WIDE,
        .is_markdown = is_markdown,
        .unit = options->unit,
        /* A page goes to others, who have no use for its writer's files and logins. */
        .source_flags = is_markdown ? none : options->source_flags,
    };
}

/* There is nobody to tell if this fails. */
static void flush_to_stderr(struct buf *text)
{
    struct err err;
    if (!file_write(STDERR_FILENO, buf_view(text), &err))
        screen.progress_due_ms = CLOCK_NEVER;
    buf_free(text);
}

/* Blanks do what an escape code would, on any terminal. */
static void erase_progress(struct buf *out)
{
    if (screen.progress_width == 0)
        return;
    buf_add_char(out, '\r');
    buf_add_repeated(out, ' ', screen.progress_width);
    buf_add_char(out, '\r');
    screen.progress_width = 0;
}

/* With a width, it breaks between words. */
static void say_within(size_t width, const char *label, enum style style, struct str text)
{
    struct buf lines = {0};
    erase_progress(&lines);
    struct look look = {.width = width, .has_color = screen.has_color};
    prose_write(&(struct prose){.out = &lines, .look = &look},
                (struct paragraph){CONTINUATION_INDENT, str_from(label), style, .text = text});
    flush_to_stderr(&lines);
}

static void say(const char *label, enum style style, struct str text)
{
    say_within(process_terminal_width(STDERR_FILENO), label, style, text);
}

bool console_print(struct str text)
{
    struct arena arena = {0};
    bool ok = console_print_to(&arena, STR(""), text);
    arena_free(&arena);
    return ok;
}

bool console_print_to(struct arena *arena, struct str path, struct str text)
{
    struct err err;
    struct output output;
    bool ok = output_choose(arena, path, &output, &err) && output_write(&output, text, &err) &&
              output_commit(&output, &err);
    output_close(&output);
    if (!ok) {
        err_prefix(&err, "writing %.*s", STR_ARG(str_or(path, STR("the output"))));
        console_error(&err);
    }
    return ok;
}

void console_error(const struct err *err)
{
    say("error:", STYLE_BAD, str_from(err->text));
    console_hint(str_from(err->hint));
}

void console_hint(struct str text)
{
    struct str rest = str_trim(text);
    for (const char *label = "hint:"; rest.len; label = "     ") {
        struct str line;
        str_cut(rest, '\n', &line, &rest);
        say(label, STYLE_FAINT, line);
    }
}

void console_warning(struct str text)
{
    say(WARNING, STYLE_CAUTION, text);
}

void console_note(struct str text)
{
    say(NOTE, STYLE_FAINT, text);
}

bool console_is_terminal(void)
{
    return isatty(STDERR_FILENO);
}

static size_t count_lines(const char *label, struct str text)
{
    struct look look = {.width = process_terminal_width(STDERR_FILENO)};
    return prose_line_count(&(struct prose){.look = &look},
                            (struct paragraph){CONTINUATION_INDENT, str_from(label), .text = text});
}

size_t console_warning_lines(struct str text)
{
    return count_lines(WARNING, text);
}

size_t console_note_lines(struct str text)
{
    return count_lines(NOTE, text);
}

void console_log(struct str text)
{
    say_within(0, "log:", STYLE_FAINT, text);
}

void console_progress_begin(void)
{
    if (isatty(STDERR_FILENO))
        screen.progress_due_ms = clock_monotonic_ms() + PROGRESS_DELAY_MS;
}

int64_t console_progress(const char *format, ...)
{
    static const char spinner[] = "|/-\\";
    int64_t now_ms = clock_monotonic_ms();
    if (now_ms < screen.progress_due_ms)
        return screen.progress_due_ms;
    screen.progress_due_ms = now_ms + PROGRESS_INTERVAL_MS;

    struct arena arena = {0};
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(&arena, format, args);
    va_end(args);
    text = str_format(&arena, "%c %s", spinner[screen.progress_ticks++ % (sizeof spinner - 1)],
                      text.ptr);

    /* A line that wrapped could not be erased. */
    struct buf line = {0};
    size_t width = process_terminal_width(STDERR_FILENO);
    erase_progress(&line);
    screen.progress_width = term_add_fitted(&line, text, MAX(width, 1) - 1);
    flush_to_stderr(&line);
    arena_free(&arena);
    return screen.progress_due_ms;
}

void console_progress_end(void)
{
    struct buf line = {0};
    erase_progress(&line);
    flush_to_stderr(&line);
    screen.progress_due_ms = CLOCK_NEVER;
}
