#define BT_SCALAR_C
#include "precond/cpu/typed_code.h"
