#include "tests/unit/support.h"

struct arena test_arena;
