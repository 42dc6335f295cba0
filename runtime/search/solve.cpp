#include "runtime/search/search.h"
