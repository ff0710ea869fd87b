#define BT_SCALAR_S
#include "precond/cpu/typed_code.h"
