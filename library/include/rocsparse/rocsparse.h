// Baton's part of the rocSPARSE C interface. Every array is in device memory.
#pragma once

#include <rocsparse/rocsparse-auxiliary.h>
#include <rocsparse/rocsparse-functions.h>
#include <rocsparse/rocsparse-version.h>
