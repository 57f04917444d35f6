/* The fit command. */
#include "advice/growth.h"
#include "base/version.h"
#include "cli/placement.h"
#include "model/quantity.h"
#include "render/placement_text.h"
#include "sys/file.h"

#include <inttypes.h>
#include <unistd.h>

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
    if (thousandths.value > 0 ||
        (mib_per_unit(unit).known && !thousandths.known &&
         (quantity_parse(number).known || quantity_is_too_large(number)))) {
        *mib = amount_of(
            saturated(amount_div(amount_add(thousandths, amount_of(999)), amount_of(1000))));
        return true;
    }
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

static bool read_gpu_request(struct fit_flags flags, struct gpu_request *wanted, struct err *err)
{
    struct amount gpus = amount_of(1);
    if (flags.cores.len > 1)
        str_strip_suffix(&flags.cores, STR("%"));
    bool ok = (flags.memory.len == 0 || read_memory(flags.memory, &wanted->mib, err)) &&
              read_number("--gpus", flags.gpus, LEDGER_MAX_GPUS, &gpus, err) &&
              read_number("--cores", flags.cores, 100, &wanted->cores, err);
    wanted->gpus = gpus.value;
    return ok;
}

static bool read_manifest(struct arena *arena, const struct options *options,
                          struct manifest *manifest, struct err *err)
{
    struct str path = options->fit.manifest, text;
    bool is_stdin = str_is(path, "-");
    if (is_stdin && str_list_has(options->source.files, path))
        return err_set(err, ERR_USAGE, "-f and --from cannot both read stdin");
    bool is_read = is_stdin ? file_read_rest(arena, STDIN_FILENO, DOC_MAX_BYTES, &text, err)
                            : file_read(arena, path, DOC_MAX_BYTES, &text, err);
    if (!is_read || !manifest_read(arena, text, manifest, err))
        return err_wrap(err, "reading %.*s", STR_ARG(is_stdin ? STR("stdin") : path));
    return true;
}

static bool read_question(struct arena *arena, const struct options *options,
                          struct fit_question *question, struct err *err)
{
    struct fit_flags flags = options->fit;
    bool has_request = flags.memory.len || flags.gpus.len || flags.cores.len;
    if (has_request == (flags.manifest.len > 0)) {
        err_record(err, ERR_USAGE, "%s",
                   has_request
                       ? "a manifest says itself what it needs, so -f goes without --memory, "
                         "--gpus and --cores"
                       : "fit needs to know what the pod asks for");
        return err_hint(err, "try '" INVOCATION " fit --memory 8Gi' or '" INVOCATION
                             " fit -f MANIFEST'");
    }
    struct amount replicas = AMOUNT_UNKNOWN;
    if (!read_number("--replicas", flags.replicas, INT32_MAX, &replicas, err) ||
        !(has_request ? read_gpu_request(flags, &question->wanted, err)
                      : read_manifest(arena, options, &question->manifest, err)))
        return false;
    question->requested =
        amount_or(replicas, amount_of(has_request ? 1 : question->manifest.replicas)).value;
    question->namespace = options->source.connection.namespace;
    if (!has_request)
        question->namespace = str_or(question->namespace, question->manifest.pod->meta.namespace);
    return true;
}

static void put_fit(struct inspection *inspection, const struct fit *fit)
{
    struct arena *arena = inspection->arena;
    struct table table = fit_table(arena, &inspection->ledger, fit);
    if (inspection_wants_document(inspection)) {
        inspection_put_document(inspection, document_fit(arena, &inspection->ledger, fit));
    } else if (inspection->options->output == OUTPUT_CSV) {
        inspection_put_table(inspection, table);
    } else {
        table_sort(arena, &table, inspection->order);
        render_fit(&inspection->output, fit, table, &inspection->look);
    }
}

/* A filter may hide the very node that stands for its group. */
static void add_growth(const struct inspection *inspection, placer_list placers, struct fit *fit)
{
    if (inspection->filter.node_labels.len || inspection->filter.scheme.len)
        return;
    FOR_EACH (struct placer *const, placer, placers) {
        struct group_survey survey =
            node_groups_survey(inspection->arena, source_capi_settings(inspection->source),
                               (*placer)->snapshot, &(*placer)->ledger);
        growth_fit(&survey, *placer, inspection->ledger.names_contexts, fit);
    }
}

static void answer(struct inspection *inspection)
{
    struct fit fit = {.question = inspection->question};
    placer_list placers = placers_open(inspection);
    for (size_t i = 0; i < placers.len; i++)
        fit_add_cluster(&fit, placers.items[i], &inspection->ledger);
    inspection->is_negative = fit.count.value < fit.question->requested;
    if (inspection->is_negative)
        add_growth(inspection, placers, &fit);
    put_fit(inspection, &fit);
    placers_close(placers);
}

static enum exit_status run(struct arena *arena, const struct options *options)
{
    struct fit_question question = {0};
    struct err err;
    if (!read_question(arena, options, &question, &err))
        return fail_with(&err);

    /* It is where a user who may not list all pods has to look. */
    struct options scoped = *options;
    scoped.source.connection.namespace = question.namespace;
    return inspect(
        arena, &scoped,
        &(struct inquiry){.question = &question, .widen = placer_widen, .answer = answer});
}

const struct command_spec command_fit = {
    .name = "fit",
    .arguments = "",
    .summary = "Say how many pods would fit, and where.",
    .examples = PATTERNS("fit --memory 8Gi", "how many, and where", "fit --gpus 4 --replicas 2",
                         "status 3 unless both fit", "fit -f job.yaml", "with its CPU and quota"),
    .flag_groups = (PRINTS_A_VIEW & ~FLAGS_CARD_FILTER) | FLAGS_FIT | FLAGS_GROUPS,
    .lacked_formats = FORMAT_BIT(OUTPUT_PROMETHEUS),
    .columns = &fit_columns,
    .run = run,
};
