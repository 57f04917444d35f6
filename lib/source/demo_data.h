/* The text of the YAML files beside this one, which the Makefile compiles in. */
#ifndef SOURCE_DEMO_DATA_H
#define SOURCE_DEMO_DATA_H

#include <stddef.h>

extern const unsigned char demo_yaml[], demo_jobs_yaml[], demo_script_yaml[], demo_metrics_yaml[];
extern const size_t demo_yaml_len, demo_jobs_yaml_len, demo_script_yaml_len, demo_metrics_yaml_len;

#endif
