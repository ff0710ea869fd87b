#define BT_SCALAR_D
#include "level2/cpu/typed_code.h"
