#define BT_SCALAR_S
#include "common/cpu/typed_code.h"
