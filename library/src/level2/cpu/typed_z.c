#define BT_SCALAR_Z
#include "level2/cpu/typed_code.h"
