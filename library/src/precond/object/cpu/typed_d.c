#define BT_SCALAR_D
#include "precond/object/cpu/typed_code.h"
