#include "cli/job.h"

const Option selector_options[] = {{0}};
