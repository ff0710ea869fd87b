#define BT_SCALAR_Z
#include "precond/cpu/typed_code.h"
