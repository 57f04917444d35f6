#include "scheme/rule.h"

void trial_add_reason(struct trial *trial, const struct gpu *gpu, enum card_refusal refusal,
                      const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(trial->arena, format, args);
    va_end(args);
    VEC_PUSH(trial->arena, &trial->reasons, (struct card_reason){refusal, gpu, text});
}

struct card_grant *trial_grant(struct trial *trial, struct gpu *gpu, struct measures held)
{
    gpu->allocated = measures_add_readable(gpu->allocated, held);
    return VEC_PUSH(trial->arena, &trial->grants, (struct card_grant){gpu->index, .held = held});
}

int64_t saturated(struct amount request)
{
    return ledger_bounded(request).known ? request.value : LEDGER_MAX_AMOUNT + 1;
}
