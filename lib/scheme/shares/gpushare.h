/* Alibaba's gpushare, and its successor in ACK. A node advertises the memory of all its cards as
 * one resource, and the scheduler writes each pod's card into an annotation. */
#ifndef SCHEME_SHARES_GPUSHARE_H
#define SCHEME_SHARES_GPUSHARE_H

#include "scheme/rule.h"

/* Resources. */
#define GPUSHARE_MEMORY "aliyun.com/gpu-mem"
#define GPUSHARE_COUNT "aliyun.com/gpu-count"
#define GPUSHARE_CORES "aliyun.com/gpu-core.percentage"

/* Annotations of a pod. */
#define GPUSHARE_INDEX "ALIYUN_COM_GPU_MEM_IDX"
#define GPUSHARE_CARD_SIZE "ALIYUN_COM_GPU_MEM_DEV"
#define ACK_MEMORY_GRANTS "scheduler.framework.gpushare.allocation"
#define ACK_CORE_GRANTS "gpushare.alibabacloud.com/core-percentage"

extern const struct rule gpushare_rule;

#endif
