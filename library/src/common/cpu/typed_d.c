#define BT_SCALAR_D
#include "common/cpu/typed_code.h"
