#define BT_SCALAR_C
#include "common/cpu/typed_code.h"
