#include "sys/signals.h"

#include "sys/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static void on_request(int number);
static void on_crash(int number);

static const struct {
    int number;
    void (*handler)(int number);
} caught[] = {
    {SIGWINCH, on_request}, {SIGTSTP, on_request}, {SIGCONT, on_request}, {SIGINT, on_request},
    {SIGTERM, on_request},  {SIGHUP, on_request},  {SIGQUIT, on_request}, {SIGABRT, on_crash},
    {SIGSEGV, on_crash},    {SIGBUS, on_crash},    {SIGFPE, on_crash},    {SIGILL, on_crash},
};

static struct {
    int pipe[2];
    void (*clean_up)(void);
    struct sigaction former_actions[COUNT_OF(caught)];
} signals;

static void on_request(int number)
{
    int saved_errno = errno;
    unsigned char byte = (unsigned char)number;
    /* If the pipe is full, the loop will wake all the same. */
    (void)!write(signals.pipe[1], &byte, 1);
    errno = saved_errno;
}

/* clean_up need not be safe in a handler: there is nothing left to lose. */
static void on_crash(int number)
{
    signals.clean_up();
    (void)raise(number);
}

bool signals_open(void (*clean_up)(void), struct err *err)
{
    if (!file_open_pipe(signals.pipe, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(signals.pipe); i++)
        fcntl(signals.pipe[i], F_SETFL, O_NONBLOCK);
    signals.clean_up = clean_up;
    return true;
}

void signals_close(void)
{
    close(signals.pipe[0]);
    close(signals.pipe[1]);
}

void signals_catch(void)
{
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        struct sigaction action = {.sa_handler = caught[i].handler, .sa_flags = SA_RESTART};
        sigemptyset(&action.sa_mask);
        sigaction(caught[i].number, NULL, &signals.former_actions[i]);
        if (signals.former_actions[i].sa_handler != SIG_IGN)
            sigaction(caught[i].number, &action, NULL);
    }
}

void signals_release(void)
{
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        sigaction(caught[i].number, &signals.former_actions[i], NULL);
}

int signals_fd(void)
{
    return signals.pipe[0];
}

int signals_next(void)
{
    unsigned char number;
    return read(signals.pipe[0], &number, 1) == 1 ? number : 0;
}
