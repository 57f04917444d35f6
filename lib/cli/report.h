/* The report's document, metrics and notes, which are the same whichever of its tables a command
 * shows. They suit a command_spec. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/run.h"
#include "report/views.h"

struct doc *report_document(struct run *run);
void report_metrics(struct run *run);
void report_notes(struct run *run, enum form form);

#endif
