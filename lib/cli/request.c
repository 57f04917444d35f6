#include "cli/request.h"

#include "model/quantity.h"
#include "source/applied.h"
#include "sys/file.h"

#include <inttypes.h>
#include <unistd.h>

#define AT(member) offsetof(struct request_options, member)

const struct flag request_flags[REQUEST_FLAG_COUNT] = {
    {"memory", 0, 0, FLAG_TEXT, AT(memory), "SIZE", .help = "GPU memory on each card, such as 8Gi"},
    {"gpus", 0, 0, FLAG_TEXT, AT(gpus), "N", .help = "cards for each pod; 1 by default"},
    {"cores", 0, 0, FLAG_TEXT, AT(cores), "PERCENT", .help = "compute on each card"},
    {"replicas", 0, 0, FLAG_TEXT, AT(replicas), "N", .help = "how many pods must fit"},
    {"filename", 'f', 0, FLAG_TEXTS, AT(paths), "FILE",
     .help = "judge the workloads of a manifest (- is stdin)", .candidates = CANDIDATES_FILES},
};

/* Of a GPU, people mean the binary unit however they spell it. */
static struct amount mib_per_unit(struct str unit)
{
    static const char letters[] = "mgt";
    static const char *const endings[] = {"", "i", "b", "ib"};
    for (size_t power = 0; letters[power] && unit.len; power++)
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            if (ascii_lower(unit.ptr[0]) == letters[power] &&
                str_equal_ignoring_case(str_after(unit, 1), str_from(endings[i])))
                return amount_of(INT64_C(1) << (10 * power));
    return AMOUNT_UNKNOWN;
}

static bool read_memory(struct str text, struct amount *mib, struct err *err)
{
    size_t len = 0;
    while (len < text.len && (ascii_is_digit(text.ptr[len]) || text.ptr[len] == '.'))
        len++;
    struct str number = str_slice(text, 0, len), unit = str_trim(str_after(text, len));
    struct amount thousandths = amount_mul(quantity_parse_milli(number), mib_per_unit(unit));
    *mib = amount_div(amount_add(thousandths, amount_of(999)), amount_of(1000));
    if (mib->value > 0 && mib->value <= LEDGER_MAX_AMOUNT)
        return true;
    bool is_number = quantity_parse(number).value > 0 || quantity_is_too_large(number);
    if (is_number && mib_per_unit(unit).known)
        return err_set(err, ERR_USAGE, "--memory %.*s is too large: the most is %" PRId64 "Ti",
                       STR_ARG(text), LEDGER_MAX_AMOUNT / (int64_t)MIB);
    if (unit.len == 0 && quantity_parse(number).value > 0) {
        err_record(err, ERR_USAGE, "--memory %.*s has no unit", STR_ARG(text));
        return err_hint(err, "write %.*sGi or %.*sMi", STR_ARG(number), STR_ARG(number));
    }
    err_record(err, ERR_USAGE, "--memory \"%.*s\" is not a size", STR_ARG(text));
    return err_hint(err, "write it as 8Gi, 8GB, 1.5G or 8192Mi");
}

/* Leaves *out alone if the flag was not given. */
static bool read_number(const char *flag, struct str text, int64_t most, struct amount *out,
                        struct err *err)
{
    struct amount number = amount_parse(text);
    if (text.len && (number.value < 1 || number.value > most))
        return err_set(err, ERR_USAGE,
                       "%s takes a whole number from 1 to %" PRId64 ", not \"%.*s\"", flag, most,
                       STR_ARG(text));
    *out = amount_or(number, *out);
    return true;
}

static bool read_gpu_request(struct request_options *own, struct err *err)
{
    struct gpu_request *wanted = &own->question.wanted;
    struct amount gpus = amount_of(1);
    if (own->cores.len > 1)
        str_strip_suffix(&own->cores, STR("%"));
    bool ok = (own->memory.len == 0 || read_memory(own->memory, &wanted->mib, err)) &&
              read_number("--gpus", own->gpus, LEDGER_MAX_GPUS, &gpus, err) &&
              read_number("--cores", own->cores, 100, &wanted->cores, err);
    wanted->gpus = gpus.value;
    return ok;
}

static bool read_manifest(struct arena *arena, const struct options *options, struct err *err)
{
    struct request_options *own = options->own;
    FOR_EACH (const struct str, path, own->paths) {
        struct str text;
        bool is_stdin = str_is(*path, "-");
        if (is_stdin && str_list_has(options->source.files, *path))
            return err_set(err, ERR_USAGE, "-f and --from cannot both read stdin");
        bool is_read = is_stdin ? file_read_rest(arena, STDIN_FILENO, DOC_MAX_BYTES, &text, err)
                                : file_read(arena, *path, DOC_MAX_BYTES, &text, err);
        if (!is_read || !manifest_read(arena, text, &own->manifest, err))
            return err_wrap(err, "reading %.*s", STR_ARG(is_stdin ? STR("stdin") : *path));
    }
    own->question.manifest = &own->manifest;
    return true;
}

bool request_is_given(const struct request_options *own)
{
    return own->memory.len || own->gpus.len || own->cores.len || own->replicas.len ||
           own->paths.len;
}

bool request_prepare(struct run *run, struct err *err)
{
    const char *name = run->options.command->name;
    struct request_options *own = run->options.own;
    struct fit_question *question = &own->question;
    bool has_request = own->memory.len || own->gpus.len || own->cores.len;
    if (has_request == (own->paths.len > 0)) {
        if (has_request)
            err_record(err, ERR_USAGE,
                       "a manifest says itself what it needs, so -f goes without --memory, "
                       "--gpus and --cores");
        else
            err_record(err, ERR_USAGE, "%s needs to know what the pod asks for", name);
        return err_hint(err,
                        "give it either a size, as in --memory 8Gi or --gpus 2, or -f MANIFEST");
    }
    if (!read_number("--replicas", own->replicas, INT32_MAX, &question->replicas, err) ||
        !(has_request ? read_gpu_request(own, err) : read_manifest(run->arena, &run->options, err)))
        return false;

    /* It is also where a user who may not list all pods has to look. */
    struct str *namespace = &run->options.source.connection.namespace;
    manifest_move(run->arena, &own->manifest, *namespace);
    *namespace = str_or(*namespace, manifest_namespace(&own->manifest));
    question->namespace = *namespace;
    fit_needs(run->arena, &run->read_set, question);
    return true;
}

void request_amend(struct run *run)
{
    const struct request_options *own = run->options.own;
    FOR_EACH (struct snapshot *const, snapshot, run->snapshots)
        FOR_EACH (const struct doc *const, object, own->manifest.others)
            applied_add(*snapshot, &run->read_set, fit_namespace(&own->question, *snapshot),
                        *object);
}
