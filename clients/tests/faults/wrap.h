// Defines what the linker's --wrap puts in place of `function`. It can call real_<name>.
#pragma once

#define TEXT(name) #name
#define WRAP(type, name, function, parameters)                                                     \
    type real_##name parameters __asm__("__real_" TEXT(function));                                 \
    type wrapped_##name parameters __asm__("__wrap_" TEXT(function));                              \
    type wrapped_##name parameters
