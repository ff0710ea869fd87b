// This folder's code that is written over `scalar`, which typed_{s,d,c,z}.c compile for one type
// each. Static names must differ between the files listed here.
#pragma once

#include "precond/object/cpu/block_sweep_typed.h"
#include "precond/object/cpu/refresh_typed.h"
#include "precond/object/cpu/scalar_sweep_typed.h"
