#define BT_SCALAR_Z
#include "precond/object/cpu/typed_code.h"
