#define BT_SCALAR_C
#include "precond/object/cpu/typed_code.h"
