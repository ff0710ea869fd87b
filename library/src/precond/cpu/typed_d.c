#define BT_SCALAR_D
#include "precond/cpu/typed_code.h"
