#define BT_SCALAR_S
#include "precond/object/cpu/typed_code.h"
