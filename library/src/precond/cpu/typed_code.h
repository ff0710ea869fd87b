// All code that is written over `scalar`. Each of typed_{s,d,c,z}.c compiles it for one type, so
// static names need no suffix but must differ between the files listed here. A file defines its
// entry points as BT_TYPED(name), and plain C reaches them through typed.h.
#pragma once

#include "level2/cpu/product_typed.h"
#include "level2/cpu/route_typed.h"
#include "level2/cpu/solve_typed.h"
#include "precond/cpu/hermitian_typed.h"
#include "precond/cpu/ilu0_typed.h"
