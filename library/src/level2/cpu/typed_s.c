#define BT_SCALAR_S
#include "level2/cpu/typed_code.h"
