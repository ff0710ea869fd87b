// Products and conversions: what a solver needs around its preconditioner.
#pragma once

#include <rocsparse/rocsparse-export.h>
#include <rocsparse/rocsparse-types.h>
