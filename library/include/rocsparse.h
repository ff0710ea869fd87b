// The include line of older programs.
#pragma once

#include <rocsparse/rocsparse.h>
