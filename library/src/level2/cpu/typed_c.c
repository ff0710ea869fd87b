#define BT_SCALAR_C
#include "level2/cpu/typed_code.h"
