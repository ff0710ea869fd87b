#define BT_SCALAR_Z
#include "common/cpu/typed_code.h"
