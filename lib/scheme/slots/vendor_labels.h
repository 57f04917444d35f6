/* What the labels of AMD's and Intel's operators say of a node's cards, for the table of vendors.
 */
#ifndef SCHEME_SLOTS_VENDOR_LABELS_H
#define SCHEME_SLOTS_VENDOR_LABELS_H

#include "scheme/slots/gpu_set.h"

gpu_set_describer describe_amd, describe_intel;
struct amount intel_card_count(const struct gpu_node *node, struct amount slots);

#endif
