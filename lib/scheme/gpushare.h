/* What gpushare's accounting and its placement rule share. */
#ifndef SCHEME_GPUSHARE_H
#define SCHEME_GPUSHARE_H

#include "scheme/scheme.h"

#define MEMORY "aliyun.com/gpu-mem"
#define COUNT "aliyun.com/gpu-count"
#define CORES "aliyun.com/gpu-core.percentage"

#define INDEX_ANNOTATION "ALIYUN_COM_GPU_MEM_IDX"
#define MEMORY_ANNOTATION "scheduler.framework.gpushare.allocation"

extern const struct rule gpushare_rule;

#endif
