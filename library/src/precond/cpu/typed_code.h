// This layer's code that is written over `scalar`, which typed_{s,d,c,z}.c compile for one type
// each. Static names must differ between the files listed here.
#pragma once

#include "precond/cpu/hermitian_typed.h"
#include "precond/cpu/ilu0_typed.h"
