// This layer's code that is written over `scalar`, which typed_{s,d,c,z}.c compile for one type
// each. Static names must differ between the files listed here.
#pragma once

#include "level2/cpu/packed_solve_typed.h"
#include "level2/cpu/product_typed.h"
#include "level2/cpu/solve_typed.h"
